import type { Clock } from '@sluice/service-kit';
import { GitHubError } from './github-error.ts';

export type Api = 'rest' | 'graphql';

export interface LimitSigns {
  status: number;
  header(name: string): string | undefined;
  /** The error texts and types in the body. GraphQL reports a limit there, with status 200. */
  complaints: string[];
}

export interface RateLimits {
  /** Throws while a limit holds, since GitHub may ban a client that goes on asking. */
  assertOpen(api: Api): void;
  /** Takes note of an answer, and says whether a limit refused the request. */
  observe(api: Api, signs: LimitSigns): boolean;
}

const secondaryWaitMs = 60_000;
const maxWaitMs = 3_600_000;
/** A reset that seems past already means that the two clocks differ. */
const minWaitMs = 1000;

/** The two APIs have a primary allowance each, and share the secondary limits. */
export function createRateLimits(clock: Clock): RateLimits {
  const closedUntilMs = { rest: 0, graphql: 0, both: 0 };
  let secondaryStrikes = 0;

  function close(what: keyof typeof closedUntilMs, waitMs: number): void {
    const boundedMs = Math.min(Math.max(waitMs || 0, minWaitMs), maxWaitMs);
    closedUntilMs[what] = Math.max(closedUntilMs[what], clock.nowMs() + boundedMs);
  }

  return {
    assertOpen(api) {
      const untilMs = Math.max(closedUntilMs[api], closedUntilMs.both);
      if (untilMs > clock.nowMs()) throw new GitHubError("GitHub's rate limit has been reached.", untilMs);
    },
    observe(api, signs) {
      const retryAfter = signs.header('retry-after');
      const isSpent = signs.header('x-ratelimit-remaining') === '0';
      const isRefused =
        signs.status === 429 ||
        (signs.status === 403 && retryAfter !== undefined) ||
        signs.complaints.some((complaint) => /^RATE_LIMIT|rate limit|abuse detection/i.test(complaint));

      // The last request of an allowance succeeds, and already says that none is left.
      if (isSpent) close(api, Number(signs.header('x-ratelimit-reset')) * 1000 - clock.nowMs());
      if (!isRefused) secondaryStrikes = 0;
      else if (retryAfter !== undefined) close('both', Number(retryAfter) * 1000);
      else if (!isSpent) close('both', secondaryWaitMs * 2 ** secondaryStrikes++);
      return isRefused;
    },
  };
}
