import type { Cadence } from '@sluice/contracts/core';
import type { StatsRow } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';
import { query, sql } from '../statement.ts';
import type { PeriodName } from './period-names.ts';

/** A stored row; `period` is its first date. */
export type StatsRecord = Omit<StatsRow, 'date' | 'yearWeek' | 'yearMonth'>;

export const statsColumns = sql`
  stats.period, stats.stars AS "totalStars", delta_stars AS "deltaStars", forks AS "totalForks",
  delta_forks AS "deltaForks", watchers AS "totalWatchers", delta_watchers AS "deltaWatchers",
  open_issues AS "totalOpenIssues", delta_open_issues AS "deltaOpenIssues"`;

export function toStatsRow(record: StatsRecord, name: PeriodName): StatsRow {
  return {
    period: name.period,
    date: name.date,
    yearWeek: name.yearWeek,
    yearMonth: name.yearMonth,
    totalStars: record.totalStars,
    deltaStars: record.deltaStars,
    totalForks: record.totalForks,
    deltaForks: record.deltaForks,
    totalWatchers: record.totalWatchers,
    deltaWatchers: record.deltaWatchers,
    totalOpenIssues: record.totalOpenIssues,
    deltaOpenIssues: record.deltaOpenIssues,
  };
}

export function readLatestStats(
  connection: Sql,
  repoNo: number,
): Promise<(StatsRecord & { cadence: Cadence })[]> {
  return query(
    connection,
    sql`
    SELECT series.cadence, latest.* FROM series,
    LATERAL (
      SELECT ${statsColumns} FROM stats
      WHERE repo_no = series.repo_no AND cadence = series.cadence AND period = series.last_period LIMIT 1
    ) latest
    WHERE series.repo_no = ${repoNo}`,
  );
}

interface StatsRange {
  cadence: Cadence;
  from?: string;
  to?: string;
  after?: string;
  limit: number;
}

export function readStats(connection: Sql, repoNo: number, range: StatsRange): Promise<StatsRecord[]> {
  const { cadence, from = '-infinity', to = 'infinity', after = '-infinity', limit } = range;
  return query(
    connection,
    sql`
    SELECT ${statsColumns} FROM stats
    WHERE repo_no = ${repoNo} AND cadence = ${cadence} AND period BETWEEN ${from} AND ${to} AND period > ${after}
    ORDER BY period LIMIT ${limit}`,
  );
}
