import { ApiError, type Clock } from '@sluice/service-kit';

export interface AccountShares {
  /** Counts one request for the account, or throws 429 if it has had its share. */
  spend(accountId: string): void;
  /** Takes note of what GitHub says is left of the allowance, and of when that is renewed. */
  observe(remaining: number, resetMs: number): void;
}

/**
 * Shares the token's REST allowance among those who register repositories. An account may ask while it has used less
 * than is left, so one alone takes half, the next a quarter, and a newcomer finds some. No size need be configured.
 */
export function createAccountShares(clock: Clock): AccountShares {
  const usedByAccount = new Map<string, number>();
  let allowance = { remaining: Infinity, resetMs: 0 };

  return {
    spend(accountId) {
      const waitMs = allowance.resetMs - clock.nowMs();
      if (waitMs <= 0) usedByAccount.clear();
      const used = usedByAccount.get(accountId) ?? 0;
      if (used > 0 && used >= allowance.remaining) {
        throw new ApiError('rate_limited', {
          retryAfterSeconds: waitMs / 1000,
          detail: {
            en: "your account has used its share of this hour's requests to GitHub",
            zh: '你的账号已用完本小时内可向 GitHub 发出的请求份额',
          },
        });
      }
      usedByAccount.set(accountId, used + 1);
    },
    observe(remaining, resetMs) {
      // GitHub Enterprise Server may have no limit, and then sends neither figure.
      if (remaining >= 0 && resetMs > 0) allowance = { remaining, resetMs };
    },
  };
}
