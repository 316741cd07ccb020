import type { Sql } from '@sluice/database';
import { searchTextOf } from '../search/search-text.ts';
import type { Writes } from './batch.ts';

const statement = `
  WITH used_keys AS (
    UPDATE ingest_keys SET recent_use = used.recent_use, last_used_at = $1
    FROM json_to_recordset($2) AS used (id text, recent_use jsonb) WHERE ingest_keys.id = used.id
  ), spent_nonces AS (
    INSERT INTO nonces SELECT *, $1 FROM json_to_recordset($3) AS spent (key_id text, nonce text)
  ), new_events AS (
    INSERT INTO accepted_events SELECT *, $1 FROM json_to_recordset($4)
      AS accepted (key_id text, event_id text, articles_digest text, created int, updated int, duplicate int)
  ), new_identities AS (
    INSERT INTO article_identities
    SELECT * FROM json_to_recordset($5) AS identity (digest uuid, name text, article_id text)
  )
  INSERT INTO articles (
    id, owner_key_id, source, external_id, title, url, description, author_id, author_name, account_id,
    account_name, cover_url, language, extra, search_text, search_position, owner_sent_at, published_at, discovered_at
  )
  SELECT id, owner_key_id, source, external_id, title, url, description, author_id, author_name, account_id,
    account_name, cover_url, language, extra, search_text, coalesce(search_position, nextval('search_positions')),
    to_timestamp(owner_sent_ms / 1000), to_timestamp(published_ms / 1000), to_timestamp(discovered_ms / 1000)
  FROM json_to_recordset($6) AS article (
    id text, owner_key_id text, source text, external_id text, title text, url text, description text,
    author_id text, author_name text, account_id text, account_name text, cover_url text, language text, extra text,
    search_text text, search_position bigint, owner_sent_ms float8, published_ms float8, discovered_ms float8
  )
  ON CONFLICT (id) DO UPDATE SET
    external_id = excluded.external_id, title = excluded.title, url = excluded.url,
    description = excluded.description, author_id = excluded.author_id, author_name = excluded.author_name,
    account_id = excluded.account_id, account_name = excluded.account_name, cover_url = excluded.cover_url,
    language = excluded.language, extra = excluded.extra, search_text = excluded.search_text,
    search_position = excluded.search_position, owner_sent_at = excluded.owner_sent_at,
    published_at = excluded.published_at, discovered_at = excluded.discovered_at`;

export async function writeBatch(sql: Sql, writes: Writes, now: Date): Promise<void> {
  const articles = writes.articles.map((row) => ({
    ...row,
    search_text: searchTextOf(row.title, row.description),
  }));
  const tables = [writes.keys, writes.nonces, writes.events, writes.identities, articles];
  await sql.query(statement, [now, ...tables.map((rows) => JSON.stringify(rows))], 'write-batch');
}
