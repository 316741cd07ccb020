import type { Caller } from '@sluice/contracts/core';
import { articleTypes, isWithheld } from '../articles/article-access.ts';
import type { Dependencies } from '../dependencies.ts';
import {
  changeSubscription,
  type Change,
  type StoredSubscription,
} from '../subscriptions/find-subscription.ts';

type Selection = { messageId: number } | { failedSince: Date };

/** A queued event keeps its newest attempts, so that replays cannot grow a row without end. */
export const keptAttemptLog = "jsonb_path_query_array(attempt_log, '$[last - 91 to last]')";

const requeueWhere = (condition: string): string => `
  WITH taken AS (
    DELETE FROM deliveries USING messages
    WHERE endpoint_id = $1 AND messages.id = message_id AND event <> ALL ($4) AND ${condition}
    RETURNING message_id, octet_length(body) AS bytes, attempt_log
  )
  INSERT INTO queue (endpoint_id, message_id, bytes, queued_at, attempt_log)
  SELECT $1, message_id, bytes, $2, ${keptAttemptLog} FROM taken`;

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
  const [condition, value] =
    'messageId' in selection
      ? ['message_id = $3', selection.messageId]
      : ["status = 'failed' AND finished_at >= $3", selection.failedSince];
  let count = 0;

  async function move(transaction: Change['transaction'], subscription: StoredSubscription): Promise<void> {
    const leftOut = ['subscription.test', ...articleTypes.filter((type) => isWithheld(type, subscription))];
    const now = dependencies.clock.now();
    count = await transaction.$executeRawUnsafe(
      requeueWhere(condition),
      subscription.endpointId,
      now,
      value,
      leftOut,
    );
  }

  async function finish(change: Change): Promise<number> {
    await record(change, count);
    await change.restart({ endWaits: true });
    return count;
  }

  return changeSubscription(dependencies, caller, params.id, finish, move);
}
