import type { Article } from '@sluice/contracts/public';

/** What a sender says about an article. Null is absent. */
export interface ArticleFields {
  external_id: string | null;
  title: string;
  url: string;
  description: string | null;
  author_id: string | null;
  author_name: string | null;
  account_id: string;
  account_name: string;
  published_ms: number | null;
  cover_url: string | null;
  language: string | null;
  /** JSON text. */
  extra: string | null;
}

/** The fields that are stored as text, each in a column of its name. */
export const textFields = [
  'external_id',
  'title',
  'url',
  'description',
  'author_id',
  'author_name',
  'account_id',
  'account_name',
  'cover_url',
  'language',
  'extra',
] as const satisfies (keyof ArticleFields)[];

/** Times are milliseconds since 1970, which cross into PostgreSQL in any year that RFC 3339 can write. */
export interface ArticleRow extends ArticleFields {
  id: string;
  source: string;
  discovered_ms: number;
  owner_key_id: string;
  owner_sent_ms: number;
  /** Null until the current title and description have been stored. */
  search_position: number | null;
}

/** The select list that gives an `ArticleRow`. Each of its texts is selected as `textOf` says. */
export function selectArticle(textOf: (column: string) => string): string {
  return `
    id, source, ${textFields.map(textOf).join()}, owner_key_id, search_position,
    round(date_part('epoch', published_at) * 1000) AS published_ms,
    round(date_part('epoch', discovered_at) * 1000) AS discovered_ms,
    round(date_part('epoch', owner_sent_at) * 1000) AS owner_sent_ms`;
}

export const articleColumns = selectArticle((column) => column);

/** The size of an article's texts, which PostgreSQL knows without reading long ones. */
export const articleBytes = textFields.map((column) => `coalesce(octet_length(${column}), 0)`).join(' + ');

/** The article as readers and subscribers get it. `extra` goes in as the text that was sent. */
export function articleJson(row: ArticleRow): string {
  const article: Omit<Article, 'extra'> = {
    id: row.id,
    source: row.source,
    external_id: row.external_id,
    title: row.title,
    url: row.url,
    description: row.description,
    author: (row.author_id ?? row.author_name) === null ? null : { id: row.author_id, name: row.author_name },
    account: { id: row.account_id, name: row.account_name },
    published_at: row.published_ms === null ? null : new Date(row.published_ms).toISOString(),
    discovered_at: new Date(row.discovered_ms).toISOString(),
    cover_url: row.cover_url,
    language: row.language,
  };
  return `${JSON.stringify(article).slice(0, -1)},"extra":${row.extra ?? 'null'}}`;
}
