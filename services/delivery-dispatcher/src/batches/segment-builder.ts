import { setTimeout as sleep } from 'node:timers/promises';
import { readFeedPage, type FeedPageRequest } from '@sluice/contracts/internal';
import { resolvedFilterSchema } from '@sluice/contracts/public';
import { execute, queryRows, sql } from '@sluice/database';
import { createWorker, type Worker } from '@sluice/service-kit';
import { z } from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints } from '../queue/lock-endpoints.ts';
import { createBuilderPool } from './builder-pool.ts';
import { claimBatches, maxClaims, type DueBatch } from './claim-batches.ts';
import { maxReposBytes, maxReposPerBody } from './ranking-body.ts';
import { storeSegments } from './store-segments.ts';

const pageTimeoutMs = 60_000;
const claimMs = 30_000;
const retryMs = 2000;
const pollMs = 5000;
/** While pages are built, batches that fall due gather for this long, so that more of them share a page. */
const gatherMs = 250;
/** About what a page costs to build and store, here, in the radar and in PostgreSQL. */
const pageCost = { leastMs: 5, bytesPerMs: 8000 };
const maxTasks = 2 * maxClaims;
const filtersRow = z.object({ filters: resolvedFilterSchema });

function windowOf(batch: DueBatch): FeedPageRequest['window'] {
  const { mode, throughRun } = batch;
  if (mode === 'batch')
    return {
      mode,
      throughRun,
      afterRun: batch.deliveredRun,
      watermark: batch.watermark?.toISOString() ?? null,
    };
  const afterPeriod = batch.cadence === 'daily' ? null : batch.snapshotPeriod;
  return { mode, throughRun, afterPeriod: afterPeriod?.toISOString() ?? null };
}

function batchesOf(group: DueBatch[], accountIds: string[]): DueBatch[] {
  const accounts = new Set(accountIds);
  return group.filter(({ accountId }) => accounts.has(accountId));
}

/** Builds each open batch's next segment when the one before has been delivered. */
export function createSegmentBuilder(dependencies: Dependencies): Worker {
  const { database, peers, clock, logger, timeShare } = dependencies;
  const inTurn = createBuilderPool(timeShare);
  /** Who waits for a builder, or has one. Nothing more is claimed for these accounts meanwhile. */
  const tasks = new Map<Promise<void>, string>();
  /** By page key, the groups that have not begun, which batches claimed later can still join. */
  const joinable = new Map<string, DueBatch[]>();

  /** Builds for those of the group who are owed the same bytes as its first, and gives back the others in groups. */
  async function buildPage(accountId: string, group: DueBatch[]): Promise<DueBatch[][]> {
    const [first, ...others] = group;
    if (!first) return [];
    const [subscription] = await queryRows(
      database,
      filtersRow,
      sql`SELECT resolved_filters AS filters FROM subscriptions
          WHERE id = ${first.subscriptionId} AND filters_version = ${first.filtersVersion}`,
    );
    if (!subscription) return [others];
    const body = {
      accountIds: [...new Set(group.map((batch) => batch.accountId))],
      filters: subscription.filters,
      cadence: first.cadence,
      scopes: first.scopes,
      window: windowOf(first),
      cursor: first.cursor,
      maxRepos: maxReposPerBody,
      maxBytes: maxReposBytes,
    };
    const page = await peers.call(readFeedPage, { body }, { timeoutMs: pageTimeoutMs });
    timeShare.restMsAfter(accountId, pageCost.leastMs + page.reposJson.length / pageCost.bytesPerMs);
    await storeSegments(dependencies, batchesOf(group, page.accountIds), page);
    return page.otherAudiences.map((accountIds) => batchesOf(group, accountIds));
  }

  async function putOff(batches: DueBatch[], delayMs: number): Promise<void> {
    const ids = batches.map(({ endpointId }) => endpointId);
    const buildAt = new Date(clock.nowMs() + delayMs);
    await database.transaction(async (transaction) => {
      await lockEndpoints(transaction, ids);
      await execute(
        transaction,
        sql`UPDATE batches SET build_at = ${buildAt} WHERE endpoint_id = ANY (${ids}) AND build_at IS NOT NULL`,
      );
    });
  }

  async function build(accountId: string, group: DueBatch[], signal: AbortSignal): Promise<void> {
    const pageKey = group[0]?.pageKey ?? '';
    if (joinable.get(pageKey) === group) joinable.delete(pageKey);
    // An expired claim may be another replica's by now.
    const batches = group.splice(0).filter(({ claimedUntil }) => claimedUntil > clock.now());
    if (batches.length === 0) return;
    if (signal.aborted) return putOff(batches, 0);
    try {
      for (const rest of await buildPage(accountId, batches)) join([], rest, signal);
    } catch (err) {
      logger.warn({ err, subscriptions: batches.length }, 'a segment could not be built yet');
      await putOff(batches, retryMs);
    }
  }

  /** Each account of a group waits for a builder, and the first to get one builds for all, and pays for it. */
  function join(group: DueBatch[], batches: DueBatch[], signal: AbortSignal): void {
    group.push(...batches);
    for (const accountId of new Set(batches.map((batch) => batch.accountId))) {
      const task = inTurn(accountId, () => build(accountId, group, signal), signal)
        .catch((err: unknown) => logger.warn({ err }, 'claimed batches were left to expire'))
        .then(() => {
          tasks.delete(task);
          worker.wake();
        });
      tasks.set(task, accountId);
    }
  }

  async function run(signal: AbortSignal): Promise<number> {
    if (tasks.size >= maxTasks) return pollMs;
    const until = new Date(clock.nowMs() + claimMs);
    const claimed = await claimBatches(database, clock.now(), until, [...new Set(tasks.values())]);
    for (const [pageKey, batches] of claimed) {
      const waiting = joinable.get(pageKey);
      const group = waiting && waiting.length + batches.length <= maxClaims ? waiting : [];
      joinable.set(pageKey, group);
      join(group, batches, signal);
    }
    if (claimed.size === 0) return pollMs;
    await Promise.race([Promise.all(tasks.keys()), sleep(gatherMs, undefined, { ref: false })]);
    return 0;
  }

  const worker = createWorker({ name: 'segment builder', clock, logger, run });
  return {
    ...worker,
    async stop() {
      await worker.stop();
      while (tasks.size > 0) await Promise.all(tasks.keys());
    },
  };
}
