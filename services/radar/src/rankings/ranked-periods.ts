import type { Cadence } from '@sluice/contracts/core';
import type { Sql } from '@sluice/database';
import { query, sql } from '../statement.ts';

/** Higher than any run's number. */
export const anyRun = 2_147_483_647;

interface PeriodSearch {
  before?: string;
  throughRun?: number;
  limit: number;
}

/** First dates, newest first. */
export async function listRankedPeriods(
  connection: Sql,
  cadence: Cadence,
  search: PeriodSearch,
): Promise<string[]> {
  const { before = 'infinity', throughRun = anyRun, limit } = search;
  const rows = await query<{ period: string }>(
    connection,
    sql`
    SELECT period FROM ranked_periods
    WHERE cadence = ${cadence} AND period < ${before} AND run_number <= ${throughRun}
    ORDER BY period DESC LIMIT ${limit}`,
  );
  return rows.map(({ period }) => period);
}

export async function hasRanking(connection: Sql, cadence: Cadence, period: string): Promise<boolean> {
  const rows = await query(
    connection,
    sql`
    SELECT FROM ranked_periods WHERE cadence = ${cadence} AND period = ${period} AND run_number IS NOT NULL`,
  );
  return rows.length > 0;
}

/** Opens to readers the periods that a task has finished. */
export async function releaseRankedPeriods(
  transaction: Sql,
  cadence: Cadence,
  runNumber: number,
): Promise<void> {
  await query(
    transaction,
    sql`
    UPDATE ranked_periods SET run_number = ${runNumber} WHERE cadence = ${cadence} AND run_number IS NULL`,
  );
}
