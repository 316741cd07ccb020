import { createKeyedSemaphore, pause } from '@sluice/service-kit';
import { createFairPool } from '../fair-pool.ts';
import type { TimeShare } from '../time-share.ts';

const pagesAtOnce = 3;

/** Runs `build` in the account's turn, and resolves after the rest that the account then owes, unless the signal has aborted. */
export type BuilderPool = (
  accountId: string,
  build: () => Promise<void>,
  signal: AbortSignal,
) => Promise<void>;

/**
 * A page keeps a core busy, here, in the radar or in PostgreSQL. So an account that has neighbours builds one at a time:
 * two would rest together and start together, and take two cores each time.
 */
export function createBuilderPool({ restMsAfter, isContended }: TimeShare): BuilderPool {
  const builders = createFairPool(pagesAtOnce);
  const ofAccount = createKeyedSemaphore(pagesAtOnce - 1);
  const ofContendedAccount = createKeyedSemaphore(1);

  return (accountId, build, signal) => {
    async function buildAndRest(): Promise<void> {
      await builders.run({ accountId, customerId: null }, 1, build);
      if (!signal.aborted) await pause(restMsAfter(accountId, 0));
    }
    return ofAccount.run(accountId, () =>
      isContended(accountId) ? ofContendedAccount.run(accountId, buildAndRest) : buildAndRest(),
    );
  };
}
