import type { Sql } from '@sluice/database';

const withTotals = (ids: string): string => `
  SELECT id, (SELECT sum(calls) FROM daily_call_counts WHERE kind = $1 AND id = listed.id AND date BETWEEN $2 AND $3) AS total
  FROM (SELECT DISTINCT id FROM days, LATERAL (${ids}) AS of_day) AS listed
  ORDER BY total DESC, id`;

const ofDay = 'SELECT id FROM daily_call_counts WHERE kind = $1 AND date = days.date';

// The leaders of single days give a total that the last place reaches at least. Whoever reaches that total has
// a day with at least its daily mean, so only those with such a day are added up.
const selectBusiest = `
  WITH days AS (SELECT DISTINCT date FROM daily_platform_statistics WHERE date BETWEEN $2 AND $3),
  last_place AS (${withTotals(`${ofDay} ORDER BY magnitude DESC LIMIT $4`)} OFFSET $4 - 1 LIMIT 1),
  bar AS (SELECT coalesce((SELECT magnitude_of(div(total, (SELECT count(*) FROM days))::bigint) FROM last_place), 0))
  ${withTotals(`${ofDay} AND magnitude >= (TABLE bar) OFFSET 0`)} LIMIT $4`;

/** The keys or APIs with the most calls on the whole platform, found without reading the quiet ones. */
export async function busiestIds(
  sql: Sql,
  kind: 'key' | 'api',
  { from, to, limit }: { from: string; to: string; limit: number },
): Promise<string[]> {
  return (await sql.query<{ id: string }>(selectBusiest, [kind, from, to, limit])).map(({ id }) => id);
}
