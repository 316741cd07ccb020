/** The only source of time for rules, so that a test can move it. */
export interface Clock {
  nowMs(): number;
  now(): Date;
  /** Calls back after the delay. Returns the function that cancels it. */
  schedule(delayMs: number, callback: () => void): () => void;
}

export const systemClock: Clock = {
  nowMs: () => Date.now(),
  now: () => new Date(),
  schedule(delayMs, callback) {
    const timer = setTimeout(callback, delayMs);
    return () => clearTimeout(timer);
  },
};
