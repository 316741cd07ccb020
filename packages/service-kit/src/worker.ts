import type { Clock } from './clock.ts';
import type { Logger } from './logger.ts';

export interface Worker {
  start(): void;
  /** Runs a pass now, or straight after the one under way. */
  wake(): void;
  /** Resolves when the pass under way has ended. */
  stop(): Promise<void>;
}

export interface WorkerOptions {
  name: string;
  clock: Clock;
  logger: Logger;
  /** One pass. Resolves to the milliseconds until the next; the signal aborts when the worker stops. */
  run(signal: AbortSignal): Promise<number>;
}

const firstRetryMs = 100;
const lastRetryMs = 5000;

/** A background loop whose passes never overlap. A pass that throws is logged and tried again, with backoff. */
export function createWorker(options: WorkerOptions): Worker {
  const { name, clock, logger } = options;
  const stopping = new AbortController();
  let loop: Promise<void> | undefined;
  let woken = false;
  let failures = 0;
  let endPause = (): void => {};

  async function pass(): Promise<number> {
    woken = false;
    try {
      const delayMs = await options.run(stopping.signal);
      failures = 0;
      return woken ? 0 : delayMs;
    } catch (err) {
      failures += 1;
      if (!stopping.signal.aborted) logger.error({ err, worker: name, failures }, 'background work failed');
      return Math.min(firstRetryMs * 2 ** (failures - 1), lastRetryMs);
    }
  }

  function pause(delayMs: number): Promise<void> {
    return new Promise((resolve) => {
      if (delayMs <= 0 || stopping.signal.aborted) return void setImmediate(resolve);
      const cancel = clock.schedule(delayMs, resolve);
      endPause = () => {
        cancel();
        resolve();
      };
    });
  }

  async function runUntilStopped(): Promise<void> {
    while (!stopping.signal.aborted) await pause(await pass());
  }

  return {
    start() {
      loop ??= runUntilStopped();
    },
    wake() {
      woken = true;
      if (failures === 0) endPause();
    },
    async stop() {
      stopping.abort();
      endPause();
      await loop;
    },
  };
}
