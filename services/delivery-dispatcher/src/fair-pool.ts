/**
 * The one rule for what a replica pools: an account takes more only while it holds less than is left free. Alone it
 * gets half, ten busy accounts get an eleventh each, and so there is room for whoever comes next.
 */
export function roomFor(held: number, free: number): number {
  return Math.max(0, Math.ceil((free - held) / 2));
}

export interface FairPool {
  hasRoom(accountId: string, weight: number): boolean;
  /** Holds the weight at once, room or not, until the returned function is called. */
  take(accountId: string, weight: number): () => void;
  /** Holds the weight while the work runs. Accounts that wait take turns, and each one's work starts in order. */
  run<Result>(accountId: string, weight: number, work: () => Promise<Result>): Promise<Result>;
}

interface Waiter {
  weight: number;
  start(release: () => void): void;
}

export function createFairPool(capacity: number): FairPool {
  const held = new Map<string, number>();
  const waiting = new Map<string, Waiter[]>();
  let free = capacity;

  const hasRoom: FairPool['hasRoom'] = (accountId, weight) =>
    weight <= (held.has(accountId) ? roomFor(held.get(accountId) ?? 0, free) : free) || free === capacity;

  function add(accountId: string, weight: number): void {
    const total = (held.get(accountId) ?? 0) + weight;
    if (total > 0) held.set(accountId, total);
    else held.delete(accountId);
    free -= weight;
  }

  const take: FairPool['take'] = (accountId, weight) => {
    add(accountId, weight);
    return () => {
      add(accountId, -weight);
      admit();
    };
  };

  function admit(): void {
    for (const [accountId, waiters] of waiting) {
      const [next] = waiters;
      if (next && hasRoom(accountId, next.weight)) {
        waiters.shift();
        waiting.delete(accountId);
        if (waiters.length > 0) waiting.set(accountId, waiters);
        next.start(take(accountId, next.weight));
      } else if (!held.has(accountId)) {
        // What comes free is kept for it, or smaller work would pass it for ever.
        return;
      }
    }
  }

  return {
    hasRoom,
    take,
    async run(accountId, weight, work) {
      const release = await new Promise<() => void>((start) => {
        const waiters = waiting.get(accountId) ?? [];
        waiters.push({ weight, start });
        waiting.set(accountId, waiters);
        admit();
      });
      try {
        return await work();
      } finally {
        release();
      }
    },
  };
}
