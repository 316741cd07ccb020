import { articleTypes, isWithheld } from '../articles/article-access.ts';
import type { Change } from '../subscriptions/find-subscription.ts';

type Selection = { messageId: number } | { failedSince: Date };

// The log keeps its newest attempts, so that replays cannot grow a row without end.
const requeueWhere = (condition: string): string => `
  WITH taken AS (
    DELETE FROM deliveries USING messages
    WHERE endpoint_id = $1 AND messages.id = message_id AND event <> ALL ($4) AND ${condition}
    RETURNING message_id, octet_length(body) AS bytes, attempt_log
  )
  INSERT INTO queue (endpoint_id, message_id, bytes, queued_at, attempt_log)
  SELECT $1, message_id, bytes, $2, jsonb_path_query_array(attempt_log, '$[last - 91 to last]') FROM taken`;

/** Puts finished general events back in the queue with all their attempts to spend, and says how many. */
export async function requeue(change: Change, selection: Selection, now: Date): Promise<number> {
  const [condition, value] =
    'messageId' in selection
      ? ['message_id = $3', selection.messageId]
      : ["status = 'failed' AND finished_at >= $3", selection.failedSince];
  const count = await change.transaction.$executeRawUnsafe(
    requeueWhere(condition),
    change.subscription.endpointId,
    now,
    value,
    ['subscription.test', ...articleTypes.filter((type) => isWithheld(type, change.subscription))],
  );
  await change.restart({ endWaits: true });
  return count;
}
