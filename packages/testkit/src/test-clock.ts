import type { Clock } from '@sluice/service-kit';

export interface TestClock extends Clock {
  advance(milliseconds: number): void;
  set(instant: string): void;
}

/**
 * A clock that stands still until it is moved. Moving it fires every waiting timer, so workers look again at
 * once; timers also fire after their real delay, so polling and flushing go on.
 */
export function createTestClock(start: string): TestClock {
  let nowMs = Date.parse(start);
  const waiting = new Set<() => void>();

  function moveTo(targetMs: number): void {
    nowMs = targetMs;
    for (const fire of Array.from(waiting)) fire();
  }

  return {
    nowMs: () => nowMs,
    now: () => new Date(nowMs),
    schedule(delayMs, callback) {
      const cancel = (): void => {
        clearTimeout(timer);
        waiting.delete(fire);
      };
      const fire = (): void => {
        cancel();
        callback();
      };
      const timer = setTimeout(fire, delayMs);
      waiting.add(fire);
      return cancel;
    },
    advance: (milliseconds) => moveTo(nowMs + milliseconds),
    set: (instant) => moveTo(Date.parse(instant)),
  };
}
