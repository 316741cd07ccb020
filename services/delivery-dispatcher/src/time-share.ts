import { createPacer, type Pacer } from '@sluice/service-kit';

export const shareOfCore = 0.25;
/** How much longer than it worked an account rests. */
export const restPerWork = 1 / shareOfCore - 1;
const burstMs = 10;
const contendedForMs = 1000;

/**
 * While other accounts have pushes too, an account gets a quarter of the time: taking turns is not enough, since on a
 * machine with no idle core every step of everyone's push waits for the scheduler. An account that is alone never rests.
 */
export interface TimeShare {
  /** Books milliseconds of work on an account's pushes, and says how long the account should now rest. */
  restMsAfter: Pacer;
  /** Whether another account has had such work in the last second. */
  isContended(this: void, accountId: string): boolean;
}

export function createTimeShare(nowMs = (): number => performance.now()): TimeShare {
  const pace = createPacer(shareOfCore, burstMs, nowMs);
  let lastAccountId: string | undefined;
  let lastMs = -Infinity;
  /** When an account other than the last one worked. */
  let otherMs = -Infinity;

  const isContended = (accountId: string): boolean =>
    nowMs() - (accountId === lastAccountId ? otherMs : lastMs) < contendedForMs;

  return {
    isContended,
    restMsAfter(accountId, workMs) {
      if (accountId !== lastAccountId) [lastAccountId, otherMs] = [accountId, lastMs];
      lastMs = nowMs();
      return isContended(accountId) ? pace(accountId, workMs) : 0;
    },
  };
}
