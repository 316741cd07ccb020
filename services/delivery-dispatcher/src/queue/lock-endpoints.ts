import type { Database, Sql } from '@sluice/database';

/** Comes before any change of a batch, a subscription or a queued row. Only adding to a queue may leave it to the end. */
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

export const rowsPerStep = 2000;

/**
 * Changes a queue of any length without holding its endpoint's lock for long. A step changes at most `rowsPerStep`
 * rows and says how many; each is a transaction of its own.
 */
export async function changeQueueInSteps(
  database: Database,
  endpointId: number,
  now: Date,
  step: (sql: Sql) => Promise<number>,
): Promise<void> {
  for (let count = rowsPerStep; count === rowsPerStep;) {
    count = await database.transaction(async (sql) => {
      await lockEndpoints(sql, [endpointId]);
      await restartEndpoints(sql, [endpointId], now);
      return step(sql);
    });
  }
}
