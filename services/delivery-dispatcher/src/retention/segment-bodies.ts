import type { Sql } from '@sluice/database';

const keptBodies = 20;

/** Call as a segment is queued. Keeps it and the newest finished ones, and names the tails that may be free now. */
export async function dropOldBodies(sql: Sql, endpointIds: number[]): Promise<string[]> {
  const rows = await sql.query<{ key: string }>(
    `WITH old AS (
       SELECT segment.* FROM unnest($1::integer[]) AS endpoint (id), LATERAL (
         SELECT message.* FROM deliveries, LATERAL (SELECT id, event, tail_key FROM messages WHERE id = message_id OFFSET 0) AS message
         WHERE endpoint_id = endpoint.id AND event = 'data.updated'
         ORDER BY message_id DESC OFFSET ${keptBodies - 1} LIMIT 1
       ) AS segment
       WHERE tail_key IS NOT NULL
     ), emptied AS (
       UPDATE messages SET body = NULL, tail_key = NULL WHERE id = ANY (ARRAY(SELECT id FROM old))
     )
     SELECT DISTINCT tail_key AS key FROM old`,
    [endpointIds],
  );
  return rows.map(({ key }) => key);
}

/** Deletes the tails that no message uses: of those named, or of all. */
export async function dropUnusedTails(sql: Sql, keys: string[] | null): Promise<void> {
  await sql.query(
    `DELETE FROM shared_tails WHERE key = ANY (ARRAY(
       SELECT key FROM shared_tails
       WHERE ($1::text[] IS NULL OR key = ANY ($1)) AND NOT EXISTS (SELECT FROM messages WHERE tail_key = key)
       FOR UPDATE SKIP LOCKED
     ))`,
    [keys],
  );
}
