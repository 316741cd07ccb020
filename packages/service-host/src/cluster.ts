import cluster, { type Worker } from 'node:cluster';
import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@sluice/service-kit';
import { AggregatorRegistry, type Registry } from 'prom-client';
import { z } from 'zod';

const restartPauseMs = 1000;
const scrapedSchema = z.object({ scraped: z.string().nullable() });

function isStarted(worker: Worker): Promise<boolean> {
  return new Promise((resolve) => {
    worker.on('message', (message) => message === 'started' && resolve(true));
    worker.once('exit', () => resolve(false));
  });
}

/** Runs this program as workers that share its ports, and replaces any that dies. False if they cannot start. */
export async function superviseWorkers(
  count: number,
  stopAsked: Promise<void>,
  logger: Logger,
): Promise<boolean> {
  const aggregator = new AggregatorRegistry();
  let stopping = false;
  void stopAsked.then(() => {
    stopping = true;
    for (const worker of Object.values(cluster.workers ?? {})) worker?.process.kill('SIGTERM');
  });
  cluster.on('message', (worker, message) => {
    if (message !== 'scrape') return;
    void aggregator
      .clusterMetrics()
      .catch(() => null)
      .then((scraped) => worker.send({ scraped }, () => {}));
  });

  const fork = (slot: number): Worker =>
    cluster
      .fork({ SLUICE_WORKER_SLOT: slot })
      .on('error', (err) => logger.warn({ err, slot }, 'lost a worker'));

  async function keepRunning(slot: number, started?: Worker): Promise<void> {
    for (let worker = started; worker ?? !stopping; worker = undefined) {
      const current = worker ?? fork(slot);
      await new Promise((resolve) => current.once('exit', resolve));
      if (stopping) return;
      logger.error({ slot }, 'a worker ended and will be replaced');
      await sleep(restartPauseMs);
    }
  }

  // One goes first, so that a bad setting or a taken port is reported once.
  const first = fork(0);
  if (!(await isStarted(first))) return stopping;
  await Promise.all(
    Array.from({ length: count }, (_, slot) => keepRunning(slot, slot === 0 ? first : undefined)),
  );
  return true;
}

/** A scrape reaches any one worker, which answers for all; a `worker` label keeps their series apart. */
export function joinCluster(): { scrape: () => Promise<string>; started(registry: Registry): void } {
  // In a worker, making one registers the listener that answers the primary.
  new AggregatorRegistry();
  return {
    async scrape() {
      process.send?.('scrape');
      for await (const [message] of on(process, 'message')) {
        const answer = scrapedSchema.safeParse(message).data;
        if (answer?.scraped === null) break;
        if (answer) return answer.scraped;
      }
      throw new Error('a worker did not report its metrics');
    },
    started(registry) {
      registry.setDefaultLabels({ worker: process.env['SLUICE_WORKER_SLOT'] });
      AggregatorRegistry.setRegistries([registry]);
      process.send?.('started');
    },
  };
}
