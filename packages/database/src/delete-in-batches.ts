import type { Sql } from './database.ts';

const batchRows = 5000;

/**
 * Deletes the rows that meet a condition, a few thousand a statement, so that retention never holds long
 * locks. `table` and `condition` are SQL from the source; values go in `values`.
 */
export async function deleteInBatches(
  sql: Sql,
  table: string,
  condition: string,
  values: unknown[],
): Promise<void> {
  const statement = `
    WITH deleted AS (
      DELETE FROM ${table}
      WHERE ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE ${condition} LIMIT ${batchRows}))
      RETURNING 1
    )
    SELECT count(*) AS count FROM deleted`;
  for (let count = batchRows; count === batchRows;) {
    count = (await sql.query<{ count: number }>(statement, values))[0]?.count ?? 0;
  }
}
