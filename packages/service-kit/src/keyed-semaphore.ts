/** A semaphore for each key, so that whoever uses up their own keeps nobody else waiting. */
export interface KeyedSemaphore {
  /**
   * Calls `granted` once the key has room for the weight, which may be at once, in the order of asking. A weight
   * above the capacity goes alone. Returns the function that gives the weight back, or stops waiting for it.
   */
  acquire(key: string, weight: number, granted: () => void): () => void;
  /** Holds a weight of 1 while the work runs. The signal ends the wait, and not the work. */
  run<Result>(key: string, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

interface Claim {
  weight: number;
  granted(): void;
}

interface Semaphore {
  used: number;
  waiting: Set<Claim>;
}

export function createKeyedSemaphore(capacity: number): KeyedSemaphore {
  const byKey = new Map<string, Semaphore>();

  function grantWaiting(semaphore: Semaphore): void {
    for (const claim of semaphore.waiting) {
      if (semaphore.used > 0 && semaphore.used + claim.weight > capacity) return;
      semaphore.waiting.delete(claim);
      semaphore.used += claim.weight;
      claim.granted();
    }
  }

  const acquire: KeyedSemaphore['acquire'] = (key, weight, granted) => {
    const semaphore = byKey.get(key) ?? { used: 0, waiting: new Set() };
    const claim = { weight, granted };
    let released = false;
    byKey.set(key, semaphore);
    semaphore.waiting.add(claim);
    grantWaiting(semaphore);
    return () => {
      if (released) return;
      released = true;
      if (!semaphore.waiting.delete(claim)) semaphore.used -= weight;
      grantWaiting(semaphore);
      if (semaphore.used === 0) byKey.delete(key);
    };
  };

  return {
    acquire,
    async run(key, work, signal) {
      signal?.throwIfAborted();
      let release = (): void => {};
      try {
        await new Promise<void>((resolve, reject) => {
          signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
          release = acquire(key, 1, resolve);
        });
        return await work();
      } finally {
        release();
      }
    },
  };
}
