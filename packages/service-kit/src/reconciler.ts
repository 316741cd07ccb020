import { Counter, type Registry } from 'prom-client';
import type { Clock } from './clock.ts';
import { ApiError } from './http/api-error.ts';
import type { Logger } from './logger.ts';
import { createWorker, type Worker } from './worker.ts';

export interface ReconcilerOptions {
  /** What is compared, as the log and the counter's `kind` label name it. */
  kind: string;
  /** Compares the copy with its owner, and says how many records each repair changed. */
  run(repaired: (count: number) => void, signal: AbortSignal): Promise<void>;
}

const recheckMs = 60_000;
const retryMs = 1000;
const counterName = 'sluice_repairs_total';

export function isUnavailable(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === 'unavailable';
}

/** The peer's answer, or undefined if it is of a release without the route. */
export function unlessRouteMissing<Answer>(call: Promise<Answer>): Promise<Answer | undefined> {
  return call.catch((error: unknown) => {
    if (error instanceof ApiError && error.code === 'not_found') return undefined;
    throw error;
  });
}

function repairsIn(metrics: Registry): Counter {
  const registered = metrics.getSingleMetric(counterName);
  if (registered instanceof Counter) return registered;
  return new Counter({
    name: counterName,
    help: "Records that differed from their owner's, or never came by event, and were repaired.",
    labelNames: ['kind'],
    registers: [metrics],
  });
}

/** Compares a copy with its owner at the start, once a minute and when woken. An absent owner is waited for. */
export function createReconciler(
  { clock, logger, metrics }: { clock: Clock; logger: Logger; metrics: Registry },
  options: ReconcilerOptions,
): Worker {
  const { kind } = options;
  const repairs = repairsIn(metrics);
  repairs.inc({ kind }, 0);
  let warned = false;

  async function run(signal: AbortSignal): Promise<number> {
    let count = 0;
    try {
      await options.run((more) => (count += more), signal);
      warned = false;
      return recheckMs;
    } catch (err) {
      if (!isUnavailable(err)) throw err;
      if (!warned) logger.warn({ err, kind }, 'waiting to compare a copy with its owner');
      warned = true;
      return retryMs;
    } finally {
      repairs.inc({ kind }, count);
      if (count > 0) logger.warn({ kind, count }, 'repaired records from their owner');
    }
  }

  return createWorker({ name: `reconcile ${kind}`, clock, logger, run });
}
