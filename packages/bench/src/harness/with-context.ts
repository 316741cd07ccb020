import type { RowContext } from './row.ts';

/** Runs the work, then its deferred clean-ups, last first. `beginScope` gives a function that runs the later ones early. */
export async function withContext<Result>(
  options: RowContext['options'],
  work: (context: RowContext, beginScope: () => () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const cleanUps: (() => unknown)[] = [];

  function beginScope(): () => Promise<void> {
    const depth = cleanUps.length;
    return async () => {
      while (cleanUps.length > depth) await cleanUps.pop()?.();
    };
  }

  const endScope = beginScope();
  return work({ options, defer: (step) => void cleanUps.push(step) }, beginScope).finally(endScope);
}
