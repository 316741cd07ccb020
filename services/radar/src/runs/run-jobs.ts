import type { Job } from '@sluice/database';
import type { Dependencies } from '../dependencies.ts';
import { queueRun } from './queue-run.ts';

/** Each run pushes to daily snapshots, so an outage at GitHub must not cause one every hour. */
const maxRetriesForSamples = 3;

export function runJobs(dependencies: Dependencies): Job[] {
  const { prisma } = dependencies;

  async function needsRetry(): Promise<boolean> {
    const newest = await prisma.run.findFirst({ orderBy: { number: 'desc' } });
    if (newest?.status === 'failed') return true;
    if (newest?.status !== 'completed' || !newest.missedSamples) return false;
    return (await prisma.run.count({ where: { day: newest.day, trigger: 'retry' } })) < maxRetriesForSamples;
  }

  return [
    {
      name: 'start the daily run',
      schedule: '5 0 * * *',
      async run() {
        await queueRun(dependencies, 'schedule');
      },
    },
    {
      name: 'follow up an unfinished run',
      schedule: '35 * * * *',
      async run() {
        if (await needsRetry()) await queueRun(dependencies, 'retry');
      },
    },
  ];
}
