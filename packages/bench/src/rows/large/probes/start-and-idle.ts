import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMicroseconds } from '../../../harness/process-use.ts';
import type { Embedded } from '../instance.ts';

interface Instances {
  whole: Embedded;
  empty: Embedded;
}

const settleMs = 5000;
// One turn of the jobs that run every minute.
const idleMs = 60_000;

async function secondsToStart(instance: Embedded): Promise<number> {
  await instance.shutDown();
  const startedMs = performance.now();
  await instance.start();
  return (performance.now() - startedMs) / 1000;
}

/** From nothing running, PostgreSQL included, to the first answer. */
export async function timeStarts({ whole, empty }: Instances): Promise<Record<string, number>> {
  return {
    'an empty folder': await secondsToStart(empty),
    'that folder again': await secondsToStart(empty),
    'all of the data': await secondsToStart(whole),
  };
}

async function idlePercent(instance: Embedded): Promise<number> {
  await secondsToStart(instance);
  await sleep(settleMs);
  const pids = instance.pids().filter((pid) => pid !== undefined);
  const before = cpuMicroseconds(pids);
  await sleep(idleMs);
  return ((cpuMicroseconds(pids) - before) / (idleMs * 1000)) * 100;
}

/** Sluice and PostgreSQL together, as a share of one core. */
export async function measureIdleCpu({ whole, empty }: Instances): Promise<Record<string, number>> {
  const [ofEmpty, ofWhole] = await Promise.all([idlePercent(empty), idlePercent(whole)]);
  return { 'no data': ofEmpty, 'all of the data': ofWhole };
}
