import { readFeedPage, type FeedPageRequest } from '@sluice/contracts/internal';
import type { ResolvedFilter } from '@sluice/contracts/public';
import { createWorker, type Worker } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints } from '../queue/lock-endpoints.ts';
import { claimBatches, type DueBatch } from './claim-batches.ts';
import { maxReposBytes, maxReposPerBody } from './ranking-body.ts';
import { storeSegments } from './store-segments.ts';

const pageTimeoutMs = 60_000;
const claimMs = 30_000;
const retryMs = 2000;
const pollMs = 5000;
const pagesAtOnce = 3;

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
  const { database, peers, clock, logger } = dependencies;

  /** Builds for those of the group who are owed the same bytes as its first, and gives back the others in groups. */
  async function buildPage(group: DueBatch[]): Promise<DueBatch[][]> {
    const [first, ...others] = group;
    if (!first) return [];
    const [subscription] = await database.query<{ filters: ResolvedFilter }>(
      'SELECT resolved_filters AS filters FROM subscriptions WHERE id = $1 AND filters_version = $2',
      [first.subscriptionId, first.filtersVersion],
    );
    if (!subscription) return [others];
    const body = {
      accountIds: [...new Set(group.map(({ accountId }) => accountId))],
      filters: subscription.filters,
      cadence: first.cadence,
      scopes: first.scopes,
      window: windowOf(first),
      cursor: first.cursor,
      maxRepos: maxReposPerBody,
      maxBytes: maxReposBytes,
    };
    const page = await peers.call(readFeedPage, { body }, { timeoutMs: pageTimeoutMs });
    await storeSegments(dependencies, batchesOf(group, page.accountIds), page);
    return page.otherAudiences.map((accountIds) => batchesOf(group, accountIds));
  }

  async function putOff(batches: DueBatch[], delayMs: number): Promise<void> {
    const ids = batches.map(({ endpointId }) => endpointId);
    await database.transaction(async (sql) => {
      await lockEndpoints(sql, ids);
      await sql.query(
        'UPDATE batches SET build_at = $2 WHERE endpoint_id = ANY ($1) AND build_at IS NOT NULL',
        [ids, new Date(clock.nowMs() + delayMs)],
      );
    });
  }

  async function run(signal: AbortSignal): Promise<number> {
    const untilMs = clock.nowMs() + claimMs;
    const groups = await claimBatches(database, clock.now(), new Date(untilMs));
    if (groups.length === 0) return pollMs;
    const failed: DueBatch[][] = [];
    const rests: DueBatch[][] = [];
    const mayGoOn = (): boolean => groups.length > 0 && !signal.aborted && clock.nowMs() < untilMs;

    async function buildInTurn(): Promise<void> {
      while (mayGoOn()) {
        const group = groups.shift() ?? [];
        try {
          rests.push(...(await buildPage(group)));
        } catch (err) {
          logger.warn({ err, subscriptions: group.length }, 'a segment could not be built yet');
          failed.push(group);
        }
      }
    }

    while (mayGoOn()) {
      await Promise.all(Array.from({ length: pagesAtOnce }, buildInTurn));
      groups.push(...rests.splice(0));
    }
    if (signal.aborted) await putOff(groups.flat(), 0);
    if (failed.length > 0) await putOff(failed.flat(), retryMs);
    return 0;
  }

  return createWorker({ name: 'segment builder', clock, logger, run });
}
