import type { Sql } from '@sluice/database';

/** The first statement of every transaction that changes a queue, a batch or a subscription. */
export const lockEndpointsSql =
  'SELECT FROM endpoints WHERE id = ANY ($1::integer[]) ORDER BY id FOR NO KEY UPDATE';

export async function lockEndpoints(sql: Sql, endpointIds: readonly number[]): Promise<void> {
  await sql.query(lockEndpointsSql, [endpointIds]);
}

/** Makes the sender read these locked endpoints afresh. Their backoff goes on. */
export async function restartEndpoints(sql: Sql, endpointIds: readonly number[], now: Date): Promise<void> {
  await sql.query('SELECT restart_endpoint(id, $2, false) FROM unnest($1::integer[]) AS id', [
    endpointIds,
    now,
  ]);
}
