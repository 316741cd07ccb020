import type { Sql } from '@sluice/database';

const inRange = 'date BETWEEN $2 AND $3 AND ($5::text IS NULL OR environment = $5)';

const withTotals = (ids: string): string => `
  SELECT id, (SELECT sum(calls) FROM daily_call_counts WHERE kind = $1 AND id = listed.id AND ${inRange}) AS total
  FROM (SELECT DISTINCT id FROM parts, LATERAL (${ids}) AS of_part) AS listed
  ORDER BY total DESC, id`;

const ofPart = `
  SELECT id FROM daily_call_counts WHERE kind = $1 AND date = parts.date AND environment = parts.environment`;

// A part is one day of one environment. The leaders of single parts give a share of all calls that the last place
// reaches at least. Whoever reaches that share has at least as large a share of some part, so only those are added up.
const selectBusiest = `
  WITH parts AS (SELECT date, environment, calls FROM daily_platform_statistics WHERE ${inRange}),
  last_place AS (${withTotals(`${ofPart} ORDER BY magnitude DESC LIMIT $4`)} OFFSET $4 - 1 LIMIT 1),
  bar AS (SELECT coalesce((SELECT total FROM last_place), 0) AS total, greatest(sum(calls), 1) AS of_all FROM parts)
  ${withTotals(`${ofPart} AND magnitude >= (SELECT magnitude_of(div(total * parts.calls, of_all)::bigint) FROM bar) OFFSET 0`)}
  LIMIT $4`;

/** The keys or APIs with the most calls on the whole platform, found without reading the quiet ones. */
export async function busiestIds(
  sql: Sql,
  kind: 'key' | 'api',
  { from, to, limit, environment }: { from: string; to: string; limit: number; environment?: string },
): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(selectBusiest, [kind, from, to, limit, environment]);
  return rows.map(({ id }) => id);
}
