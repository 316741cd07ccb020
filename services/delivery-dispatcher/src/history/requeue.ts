import type { Caller } from '@sluice/contracts/core';
import { queryRow, sql } from '@sluice/database';
import { z } from 'zod';
import { articleTypes, isWithheld } from '../articles/article-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { restMsPerRow } from '../events/fan-out-pace.ts';
import {
  changeSubscription,
  type Change,
  type StoredSubscription,
} from '../subscriptions/find-subscription.ts';

type Selection = { messageId: number } | { failedSince: Date };

// A large move rests as it goes, or it would take a core of PostgreSQL from everyone. Each row is deleted and inserted.
const rowsPerRest = 500;
const restSeconds = (rowsPerRest * 2 * restMsPerRow) / 1000;
/** Keeps the rests to 15 seconds in all. */
const maxPacedRows = 500_000;

/** A queued event keeps its newest attempts, so that replays cannot grow a row without end. */
export const keptAttemptLog = sql`jsonb_path_query_array(attempt_log, '$[last - 91 to last]')`;

/**
 * Puts finished general events back in the queue with all their attempts to spend, and says how many. `record` runs in
 * the same transaction.
 */
export function requeue(
  dependencies: Dependencies,
  { caller, params }: { caller: Caller; params: { id: string } },
  selection: Selection,
  record: (change: Change, count: number) => Promise<void>,
): Promise<number> {
  const condition =
    'messageId' in selection
      ? sql`message_id = ${selection.messageId}`
      : sql`status = 'failed' AND finished_at >= ${selection.failedSince}`;
  let count = 0;

  async function move(transaction: Change['transaction'], subscription: StoredSubscription): Promise<void> {
    const leftOut = ['subscription.test', ...articleTypes.filter((type) => isWithheld(type, subscription))];
    const statement = sql`
      WITH taken AS (
        DELETE FROM deliveries USING messages
        WHERE endpoint_id = ${subscription.endpointId} AND messages.id = message_id AND event <> ALL (${leftOut}) AND ${condition}
        RETURNING endpoint_id, message_id, octet_length(body) AS bytes, attempt_log
      ), queued AS (
        INSERT INTO queue (endpoint_id, message_id, bytes, queued_at, attempt_log)
        SELECT endpoint_id, message_id, bytes, ${dependencies.clock.now()}, ${keptAttemptLog}
        FROM (SELECT *, row_number() OVER () AS number FROM taken) AS numbered
        WHERE number % ${rowsPerRest} > 0 OR number > ${maxPacedRows} OR pg_sleep(${restSeconds}) IS NOT NULL
        RETURNING 1
      )
      SELECT count(*)::integer AS count FROM queued`;
    ({ count } = await queryRow(transaction, z.object({ count: z.int() }), statement));
  }

  async function finish(change: Change): Promise<number> {
    await record(change, count);
    await change.restart({ endWaits: true });
    return count;
  }

  return changeSubscription(dependencies, caller, params.id, finish, move);
}
