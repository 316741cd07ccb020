import { setTimeout as sleep } from 'node:timers/promises';

/** Books a cost for a key, and gives the milliseconds to wait until that key is back within its rate. */
export type Pacer = (key: string, cost: number) => number;

const sweepMs = 10_000;

/** A leaky bucket for each key. After a quiet time, `burst` may be spent with no wait. */
export function createPacer(costPerMs: number, burst = 0, nowMs = (): number => performance.now()): Pacer {
  const emptyAtMs = new Map<string, number>();
  let sweptAtMs = 0;

  return (key, cost) => {
    const atMs = nowMs();
    if (atMs > sweptAtMs + sweepMs) {
      sweptAtMs = atMs;
      for (const [other, ms] of emptyAtMs) if (ms <= atMs) emptyAtMs.delete(other);
    }
    const owedMs = Math.max(0, (emptyAtMs.get(key) ?? 0) - atMs) + cost / costPerMs;
    emptyAtMs.set(key, atMs + owedMs);
    return Math.max(0, owedMs - burst / costPerMs);
  };
}

/** Waits, unless for less than a timer's millisecond. */
export async function pause(ms: number): Promise<void> {
  if (ms >= 1) await sleep(ms);
}
