export const maxAttempts = 8;
export const maxStrikes = 20;
const maxRetryAfterMs = 3_600_000;

/** Seconds to wait after the first failure, the second, and so on. The last one repeats. */
export type RetrySchedule = readonly number[];

export function waitMs(schedule: RetrySchedule, failures: number): number {
  return 1000 * (schedule[Math.min(failures, schedule.length) - 1] ?? 0);
}

/** The wait that a `Retry-After` header asks for, as seconds or as a date. Anything else asks for none. */
export function retryAfterMs(header: string | undefined, nowMs: number): number {
  const text = header?.trim() ?? '';
  // Date.parse finds a date in almost anything, so the text must begin as an HTTP date does.
  const untilDateMs = /^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)/.test(text) ? Date.parse(text) - nowMs : 0;
  const askedMs = /^\d+$/.test(text) ? Number(text) * 1000 : untilDateMs;
  return askedMs > 0 ? Math.min(askedMs, maxRetryAfterMs) : 0;
}

/**
 * How a whole endpoint backs off. Probes with an untried event have a count and a wait of their own, so the
 * retries of one event that is always refused do not make a new event wait.
 */
export interface Health {
  strikes: number;
  untriedProbes: number;
  retryAtMs: number;
  untriedAtMs: number;
}

export const healthy: Health = { strikes: 0, untriedProbes: 0, retryAtMs: 0, untriedAtMs: 0 };

export function afterStrike(
  health: Health,
  untried: boolean,
  nowMs: number,
  schedule: RetrySchedule,
): Health {
  const strikes = health.strikes + 1;
  const struck = { ...health, strikes, retryAtMs: nowMs + waitMs(schedule, strikes) };
  if (health.strikes === 0 || !untried) return struck;
  const untriedProbes = health.untriedProbes + 1;
  return { ...struck, untriedProbes, untriedAtMs: nowMs + waitMs(schedule, untriedProbes) };
}

export function heldUntil(health: Health, untilMs: number): Health {
  return {
    ...health,
    retryAtMs: Math.max(health.retryAtMs, untilMs),
    untriedAtMs: Math.max(health.untriedAtMs, untilMs),
  };
}
