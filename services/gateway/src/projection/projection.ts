import { accessChanged, apiChanged } from '@sluice/contracts/events';
import { applyAccessChanges, snapshotApis, snapshotGrants } from '@sluice/contracts/internal';
import { consume, type Consumer } from '@sluice/messaging';
import type { ServiceContext } from '@sluice/service-host';
import { ApiError, createWorker, handle, type RouteHandler, type Worker } from '@sluice/service-kit';
import type { Changes } from '../changes/index.ts';
import { createApplyStates } from './apply-states.ts';

export interface Projection {
  routes: RouteHandler[];
  consumers: Consumer[];
  worker: Worker;
}

const recheckMs = 60_000;
const retryMs = 1000;

const doubtIfEmpty = `
  DELETE FROM projection_snapshot
  WHERE NOT EXISTS (SELECT FROM published_apis) OR NOT EXISTS (SELECT FROM grants)`;

/** The gateway's copy of APIs and grants. Events, direct calls and snapshots all go through one function. */
export async function createProjection(context: ServiceContext, changes: Changes): Promise<Projection> {
  const { database, peers, clock, logger } = context;
  const apply = createApplyStates(database, changes);
  let warned = false;

  async function readSnapshot(signal: AbortSignal): Promise<void> {
    for (const route of [snapshotApis, snapshotGrants]) {
      let cursor: string | undefined;
      do {
        signal.throwIfAborted();
        const page = await peers.call(route, { query: { cursor } });
        await apply(page);
        cursor = page.nextCursor ?? undefined;
      } while (cursor !== undefined);
    }
    await database.query('INSERT INTO projection_snapshot DEFAULT VALUES ON CONFLICT DO NOTHING');
  }

  async function catchUpIfNeeded(signal: AbortSignal): Promise<number> {
    await database.query(doubtIfEmpty);
    if ((await database.query('SELECT FROM projection_snapshot')).length > 0) return recheckMs;
    try {
      await readSnapshot(signal);
      warned = false;
      return recheckMs;
    } catch (err) {
      if (!(err instanceof ApiError)) throw err;
      if (!warned) logger.warn({ err }, 'waiting for a snapshot of APIs and grants');
      warned = true;
      return retryMs;
    }
  }

  // Before any event can fill the tables and hide that they were empty.
  await database.query(doubtIfEmpty);
  return {
    routes: [handle(applyAccessChanges, ({ body }) => apply(body).then(() => ({ ok: true })))],
    consumers: [
      consume(apiChanged, (events) => apply({ apis: events.map((event) => event.data) })),
      consume(accessChanged, (events) => apply({ grants: events.map((event) => event.data) })),
    ],
    worker: createWorker({ name: 'projection snapshot', clock, logger, run: catchUpIfNeeded }),
  };
}
