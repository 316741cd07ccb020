import cluster, { type Worker } from 'node:cluster';
import { on, type EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@sluice/service-kit';
import { AggregatorRegistry, Registry } from 'prom-client';
import { z } from 'zod';

const restartPauseMs = 1000;
const heartbeatMs = 2000;
const maxMissedHeartbeats = 10;
// Above the time in which a worker finds PostgreSQL silent, and below a scrape's usual timeout.
const reportWithinMs = 7000;
const scrapedSchema = z.object({ scraped: z.string() });
const reportSchema = z.object({ report: z.array(z.unknown()) });

async function nextMessage<Message>(
  from: EventEmitter,
  schema: z.ZodType<Message>,
  signal?: AbortSignal,
): Promise<Message> {
  for await (const [message] of on(from, 'message', { signal })) {
    const parsed = schema.safeParse(message);
    if (parsed.success) return parsed.data;
  }
  throw new Error('no more messages');
}

/** The metrics of the workers that answer in time. */
async function scrapeWorkers(): Promise<string> {
  const signal = AbortSignal.timeout(reportWithinMs);
  const reports = await Promise.allSettled(
    Object.values(cluster.workers ?? {}).flatMap((worker) => {
      worker?.send('report', () => {});
      return worker ? nextMessage(worker, reportSchema, signal) : [];
    }),
  );
  const answered = reports.flatMap((one) => (one.status === 'fulfilled' ? [one.value.report] : []));
  return AggregatorRegistry.aggregate(answered).metrics();
}

/** A frozen worker keeps its callers waiting, and nothing outside can see it, since the others answer the probes. */
function killWhenFrozen(worker: Worker, logger: Logger): void {
  let missed = 0;
  const timer = setInterval(() => {
    if ((missed += 1) < maxMissedHeartbeats) return;
    logger.error({ pid: worker.process.pid }, 'a worker is frozen and will be killed');
    worker.process.kill('SIGKILL');
  }, heartbeatMs);
  worker.on('message', () => (missed = 0)).once('exit', () => clearInterval(timer));
}

function isStarted(worker: Worker): Promise<boolean> {
  return new Promise((resolve) => {
    worker.on('message', (message) => message === 'started' && resolve(true));
    worker.once('exit', () => resolve(false));
  });
}

/** Runs this program as workers that share its ports, and replaces any that dies or freezes. False if they cannot start. */
export async function superviseWorkers(
  count: number,
  stopAsked: Promise<void>,
  logger: Logger,
): Promise<boolean> {
  let stopping = false;
  void stopAsked.then(() => {
    stopping = true;
    for (const worker of Object.values(cluster.workers ?? {})) worker?.process.kill('SIGTERM');
  });
  cluster.on('message', (worker, message) => {
    if (message === 'scrape') void scrapeWorkers().then((scraped) => worker.send({ scraped }, () => {}));
  });
  cluster.on('fork', (worker) => killWhenFrozen(worker, logger));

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
  let registry = new Registry();
  setInterval(() => process.send?.('heartbeat'), heartbeatMs).unref();
  process.on('message', (message) => {
    if (message === 'report')
      void registry.getMetricsAsJSON().then(
        (report) => process.send?.({ report }),
        () => {},
      );
  });
  return {
    async scrape() {
      process.send?.('scrape');
      return (await nextMessage(process, scrapedSchema)).scraped;
    },
    started(own) {
      registry = own;
      registry.setDefaultLabels({ worker: process.env['SLUICE_WORKER_SLOT'] });
      process.send?.('started');
    },
  };
}
