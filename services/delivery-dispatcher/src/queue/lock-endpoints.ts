import type { Sql } from '@sluice/database';

/** The first statement of every transaction that changes a queue, a batch or a subscription. */
export const lockEndpointsSql =
  'SELECT FROM endpoints WHERE id = ANY ($1::integer[]) ORDER BY id FOR NO KEY UPDATE';

export async function lockEndpoints(sql: Sql, endpointIds: readonly number[]): Promise<void> {
  await sql.query(lockEndpointsSql, [endpointIds]);
}
