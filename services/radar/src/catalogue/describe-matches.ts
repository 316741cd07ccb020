import type { Cadence } from '@sluice/contracts/core';
import type { ResolvedFilter } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';
import { query, queryOne, sql } from '../statement.ts';
import { matcherOf, submittedBy } from './filter.ts';

export interface Matches {
  matchedRepos: number;
  unmatchedRepoIds: string[];
  /** The first date of the earliest published period. */
  earliestPeriod: string | null;
}

export async function describeMatches(
  connection: Sql,
  accountId: string,
  filter: ResolvedFilter,
  cadence: Cadence,
): Promise<Matches> {
  const { matches } = matcherOf(filter, await submittedBy(connection, accountId));
  const summary = await queryOne<Omit<Matches, 'unmatchedRepoIds'>>(
    connection,
    sql`
    SELECT (SELECT count(*) FROM repos WHERE ${matches}) AS "matchedRepos", (
      SELECT first_period FROM series JOIN repos ON repos.no = series.repo_no
      WHERE series.cadence = ${cadence} AND ${matches} ORDER BY first_period LIMIT 1
    ) AS "earliestPeriod"`,
  );
  if (filter.repoIds.length === 0) return { ...summary, unmatchedRepoIds: [] };
  const matched = await query<{ id: string }>(
    connection,
    sql`
    SELECT repo_ids.id FROM repo_ids JOIN repos ON repos.no = repo_ids.repo_no
    WHERE repo_ids.id = ANY (${filter.repoIds}::text[]) AND ${matches}`,
  );
  const matchedIds = new Set(matched.map(({ id }) => id));
  return { ...summary, unmatchedRepoIds: filter.repoIds.filter((id) => !matchedIds.has(id)) };
}
