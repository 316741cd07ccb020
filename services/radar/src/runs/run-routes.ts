import { radarRoutes, runSchema, type Run } from '@sluice/contracts/public';
import { decodeCursor, toPage } from '@sluice/database';
import { positiveInt } from '@sluice/contracts/core';
import { ApiError, handle, type RouteHandler } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import type { Run as RunRecord } from '../generated/client.ts';
import { queueRun } from './queue-run.ts';

function toRun(record: RunRecord): Run {
  const { done, total, sampled, unavailable, missed } = record;
  return runSchema.parse({
    ...record,
    date: record.day?.toISOString().slice(0, 10) ?? null,
    progress: { done, total, sampled, unavailable, missed, publishedRows: Number(record.publishedRows) },
    resumesAt: record.resumesAt?.toISOString() ?? null,
    createdAt: record.createdAt.toISOString(),
    finishedAt: record.finishedAt?.toISOString() ?? null,
  });
}

export function runRoutes(dependencies: Dependencies): RouteHandler[] {
  const { prisma } = dependencies;
  return [
    handle(radarRoutes.startRun, async (call) => toRun(await queueRun(dependencies, 'manual', call))),

    handle(radarRoutes.listRuns, async ({ query: { limit, cursor } }) => {
      const fetched = await prisma.run.findMany({
        where: { number: { lt: decodeCursor(positiveInt, cursor) } },
        orderBy: { number: 'desc' },
        take: limit + 1,
      });
      const { rows, nextCursor } = toPage(fetched, limit, (run) => run.number);
      return { runs: rows.map(toRun), nextCursor };
    }),

    handle(radarRoutes.getRun, async ({ params }) => {
      const run = await prisma.run.findUnique({ where: { id: params.id } });
      if (!run) throw new ApiError('not_found');
      return toRun(run);
    }),
  ];
}
