import { escapeLike, type Sql } from '@sluice/database';
import { findCandidates } from '../search/find-candidates.ts';
import { searchWordsOf } from '../search/search-text.ts';
import { articleBytes, selectArticle, type ArticleRow } from './article-row.ts';

export interface ArticleFilter {
  source?: string;
  account_id?: string;
  since?: number;
  until?: number;
  q?: string;
  /** The last article of the previous page. */
  after?: [discoveredMs: number, id: string];
}

// $1 to $6. A statement is planned with its values, so the conditions on a null fall away.
const passesFilter = `
  ($1::text IS NULL OR source = $1) AND ($2::text IS NULL OR account_id = $2)
  AND ($3::float8 IS NULL OR discovered_at >= to_timestamp($3 / 1000))
  AND ($4::float8 IS NULL OR discovered_at < to_timestamp($4 / 1000))
  AND ($5::float8 IS NULL OR (discovered_at, id) < (to_timestamp($5 / 1000), $6::text))`;
const hasEveryWord = 'search_text LIKE ALL ($8::text[])';
const newestFirst = 'ORDER BY discovered_at DESC, id DESC';

const maxPageBytes = 4 * 1024 * 1024;

/** One that does not fit comes after a page's worth of bytes, and has no texts. The first always fits. */
export type FoundArticle = ArticleRow & { fits: boolean };

function asPage(select: string): string {
  return `
    SELECT ${selectArticle((column) => `CASE WHEN fits THEN ${column} END AS ${column}`)}, fits FROM (
      SELECT *, sum(${articleBytes}) OVER (${newestFirst}) - (${articleBytes}) < ${maxPageBytes} AS fits
      FROM (${select}) AS selected
    ) AS page ${newestFirst}`;
}

const selectNewest = asPage(`SELECT * FROM articles WHERE ${passesFilter} ${newestFirst} LIMIT $7`);

const searchNewest = asPage(`
  SELECT *
  FROM (SELECT * FROM articles WHERE ${passesFilter} ${newestFirst} LIMIT $9) AS newest
  WHERE ${hasEveryWord} ${newestFirst} LIMIT $7`);

const selectOneBeyond = `SELECT 1 FROM articles WHERE ${passesFilter} ${newestFirst} OFFSET $7 LIMIT 1`;

// Materialised, or the planner may walk all articles in order to find the few candidates.
const searchCandidates = asPage(`
  WITH found AS MATERIALIZED (
    SELECT id, discovered_at FROM articles
    WHERE (search_position = ANY ($9::bigint[]) OR search_position >= $10) AND ${hasEveryWord} AND ${passesFilter}
  )
  SELECT * FROM articles
  WHERE id = ANY (ARRAY(SELECT id FROM found ${newestFirst} LIMIT $7))`);

const fewCandidates = 1000;

/** The newest `count` articles that pass the filter. */
export async function findArticles(sql: Sql, filter: ArticleFilter, count: number): Promise<FoundArticle[]> {
  const { source, account_id: accountId, since, until, after } = filter;
  const filterValues = [source, accountId, since, until, after?.[0], after?.[1]];
  const words = searchWordsOf(filter.q ?? '');
  if (words.length === 0) return sql.query<FoundArticle>(selectNewest, [...filterValues, count]);

  const patterns = words.map((word) => `%${escapeLike(word)}%`);
  const values = [...filterValues, count, patterns];
  let rows: FoundArticle[] = [];
  for await (const candidates of findCandidates(sql, words)) {
    const { completeAfterMs, unindexedFrom } = candidates;
    if (completeAfterMs !== undefined && candidates.count < count) continue;
    // Common words fill a page from the newest articles. That is tried for as long as the candidates would take.
    if (candidates.count > fewCandidates) {
      rows = await sql.query<FoundArticle>(searchNewest, [...values, candidates.count]);
      if (rows.length === count) break;
      if ((await sql.query(selectOneBeyond, [...filterValues, candidates.count])).length === 0) break;
    }
    rows = await sql.query<FoundArticle>(searchCandidates, [
      ...values,
      candidates.positions(),
      unindexedFrom,
    ]);
    if ((rows[count - 1]?.discovered_ms ?? -Infinity) > (completeAfterMs ?? Infinity)) break;
  }
  return rows;
}
