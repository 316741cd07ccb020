import { hash } from 'node:crypto';
import type { FeedPage } from '@sluice/contracts/internal';
import type { Sql } from '@sluice/database';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints } from '../queue/lock-endpoints.ts';
import { dropOldBodies, dropUnusedTails } from '../retention/segment-bodies.ts';
import type { DueBatch } from './claim-batches.ts';
import { headOf, tailOf } from './ranking-body.ts';

const event = 'data.updated';

const insertSegments = `
  WITH segment AS (
    SELECT *, nextval('messages_id_seq') AS id FROM jsonb_to_recordset($1)
      AS given ("endpointId" integer, "eventId" text, head text, bytes integer, "newestPeriod" timestamptz)
  ), stored AS (
    INSERT INTO messages (id, event_id, event, body, tail_key, created_at) OVERRIDING SYSTEM VALUE
    SELECT id, "eventId", '${event}', head, $2, $4 FROM segment
  ), queued AS (
    INSERT INTO queue (endpoint_id, message_id, bytes, queued_at) SELECT "endpointId", id, bytes, $4 FROM segment
  )
  UPDATE batches SET segments_built = segments_built + 1, cursor = $3, newest_period = "newestPeriod",
    message_id = segment.id, build_at = NULL
  FROM segment WHERE endpoint_id = "endpointId"`;

const endpointIdsOf = (batches: readonly DueBatch[]): number[] => batches.map(({ endpointId }) => endpointId);

/** Locks the batches, and leaves out any that was cancelled, widened or built elsewhere since its claim. */
async function lockUnchanged(sql: Sql, batches: readonly DueBatch[]): Promise<DueBatch[]> {
  await lockEndpoints(sql, endpointIdsOf(batches));
  const rows = await sql.query<{ state: string }>(
    `SELECT concat_ws(' ', event_id_stem, segments_built, through_run) AS state FROM batches WHERE endpoint_id = ANY ($1)`,
    [endpointIdsOf(batches)],
  );
  const states = new Set(rows.map(({ state }) => state));
  return batches.filter((batch) =>
    states.has(`${batch.eventIdStem} ${batch.segmentsBuilt} ${batch.throughRun}`),
  );
}

async function keepTail(sql: Sql, key: string, tail: Buffer): Promise<void> {
  const kept = await sql.query('SELECT FROM shared_tails WHERE key = $1 FOR KEY SHARE', [key]);
  if (kept.length > 0) return;
  await sql.query("INSERT INTO shared_tails VALUES ($1, convert_from($2, 'UTF8')) ON CONFLICT DO NOTHING", [
    key,
    tail,
  ]);
}

function latestOf(...instants: (Date | string | null)[]): string | null {
  const known = instants.filter((instant) => instant !== null).map((instant) => new Date(instant).getTime());
  return known.length === 0 ? null : new Date(Math.max(...known)).toISOString();
}

/** Queues one page as the next segment of each batch. Its entries are stored once. */
export async function storeSegments(
  dependencies: Dependencies,
  batches: readonly DueBatch[],
  page: FeedPage,
): Promise<void> {
  const { database, payloads, clock, settings } = dependencies;
  const now = clock.now();
  const last = page.nextCursor === null;
  const tail = tailOf(page.reposJson);
  const tailKey = hash('sha256', tail, 'base64url');

  function segmentOf(batch: DueBatch): object {
    const { endpointId, subscriptionId, cadence, filtersVersion } = batch;
    const index = batch.segmentsBuilt + 1;
    const eventId = `${batch.eventIdStem}_${index}`;
    const newestPeriod = latestOf(batch.newestPeriod, page.newestPeriod);
    const head = headOf({
      eventId,
      event,
      subscriptionId,
      deliveredAt: now.toISOString(),
      watermark: batch.mode === 'batch' ? latestOf(batch.watermark, newestPeriod) : null,
      timezone: settings.SLUICE_TIMEZONE,
      cadence,
      filtersVersion,
      segment: { index, last },
      counts: page.counts,
    });
    return { endpointId, eventId, head, bytes: Buffer.byteLength(head) + tail.length, newestPeriod };
  }

  const freedTails = await database.transaction(async (sql) => {
    const current = await lockUnchanged(sql, batches);
    const nothingNew =
      last && page.counts.repos === 0 && current.every(({ segmentsBuilt }) => segmentsBuilt === 0);
    if (nothingNew || current.length === 0) {
      await sql.query('SELECT close_batches($1, true, $2)', [endpointIdsOf(current), now]);
      return [];
    }
    await keepTail(sql, tailKey, tail);
    payloads.rememberTail(tailKey, tail);
    await sql.query(insertSegments, [JSON.stringify(current.map(segmentOf)), tailKey, page.nextCursor, now]);
    return dropOldBodies(sql, endpointIdsOf(current));
  });
  if (freedTails.length > 0) await dropUnusedTails(database, freedTails);
}
