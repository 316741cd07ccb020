/** Doubles with each failed attempt, up to `maxMs`; half of it is random, so that clients spread out. */
export function backoffMs(failedAttempts: number, firstMs: number, maxMs: number): number {
  const ceilingMs = Math.min(firstMs * 2 ** (failedAttempts - 1), maxMs);
  return ceilingMs * (0.5 + Math.random() / 2);
}

/** Rejects with the signal's reason once it aborts. */
export function sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const onAbort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', onAbort);
      resolve();
    }, delayMs);
    signal?.addEventListener('abort', onAbort, { once: true });
  });
}
