import { accessChanged, apiChanged } from '@sluice/contracts/events';
import { applyAccessChanges, snapshotApis, snapshotGrants } from '@sluice/contracts/internal';
import { consume, type Consumer } from '@sluice/messaging';
import type { ServiceContext } from '@sluice/service-host';
import { ApiError, createWorker, handle, type RouteHandler, type Worker } from '@sluice/service-kit';
import type { Changes } from '../changes/index.ts';
import { createApplyStates, type States } from './apply-states.ts';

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

// A replica of an earlier release, of this service or of approval, drops the field.
const selectPartialApi = `SELECT FROM published_apis WHERE NOT deleted AND NOT state ? 'separateUpstreams' LIMIT 1`;

/** The gateway's copy of APIs and grants. Events, direct calls and snapshots all go through one function. */
export async function createProjection(context: ServiceContext, changes: Changes): Promise<Projection> {
  const { database, peers, clock, logger } = context;
  const apply = createApplyStates(database, changes);
  let warned = false;

  async function* pagesOf(
    route: typeof snapshotApis | typeof snapshotGrants,
    signal: AbortSignal,
  ): AsyncGenerator<States> {
    let cursor: string | undefined;
    do {
      signal.throwIfAborted();
      const page = await peers.call(route, { query: { cursor } });
      yield page;
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined);
  }

  async function readSnapshot(signal: AbortSignal): Promise<void> {
    for (const route of [snapshotApis, snapshotGrants])
      for await (const page of pagesOf(route, signal)) await apply(page);
    await database.query('INSERT INTO projection_snapshot DEFAULT VALUES ON CONFLICT DO NOTHING');
  }

  async function completeApis(signal: AbortSignal): Promise<void> {
    for await (const page of pagesOf(snapshotApis, signal)) {
      // The approval service is of the earlier release itself, and has nothing to add.
      if (!page.apis?.some((api) => api.separateUpstreams)) return;
      await apply(page);
    }
  }

  async function catchUpIfNeeded(signal: AbortSignal): Promise<number> {
    await database.query(doubtIfEmpty);
    try {
      if ((await database.query('SELECT FROM projection_snapshot')).length === 0) await readSnapshot(signal);
      else if ((await database.query(selectPartialApi)).length > 0) await completeApis(signal);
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
