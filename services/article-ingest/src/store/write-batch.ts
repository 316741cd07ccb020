import { defineColumns, type Sql } from '@sluice/database';
import { textFields } from '../articles/article-row.ts';
import { searchTextOf } from '../search/search-text.ts';
import type { Writes } from './batch.ts';

const changingTexts = [...textFields, 'search_text'] as const;
const texts = ['id', 'owner_key_id', 'source', ...changingTexts] as const;
const others = ['search_position', 'owner_sent_at', 'published_at', 'discovered_at'];

const nonces = defineColumns(['key_id', 'nonce'], 3);
const events = defineColumns(['key_id', 'event_id', 'articles_digest', 'created', 'updated', 'duplicate'], 5);
const identities = defineColumns(['digest', 'name', 'article_id'], 11);
const changes = defineColumns(['eventId', 'articleId', 'change'], 14);
const articles = defineColumns(
  [...texts, 'search_position', 'owner_sent_ms', 'published_ms', 'discovered_ms'],
  17,
);

const statement = `
  WITH used_keys AS (
    UPDATE ingest_keys SET recent_use = used.recent_use, last_used_at = $1
    FROM json_to_recordset($2) AS used (id text, recent_use jsonb) WHERE ingest_keys.id = used.id
  ), spent_nonces AS (
    INSERT INTO nonces SELECT *, $1 FROM ${nonces.sql}
  ), new_events AS (
    INSERT INTO accepted_events
    SELECT key_id, event_id, articles_digest, created::int, updated::int, duplicate::int, $1 FROM ${events.sql}
  ), new_identities AS (
    INSERT INTO article_identities SELECT digest::uuid, name, article_id FROM ${identities.sql}
  ), new_changes AS (
    INSERT INTO article_changes (event_id, article_id, change, occurred_at) SELECT *, $1 FROM ${changes.sql}
  )
  INSERT INTO articles (${texts.join()}, ${others.join()})
  SELECT ${texts.join()}, coalesce(search_position::bigint, nextval('search_positions')),
    to_timestamp(owner_sent_ms::float8 / 1000), to_timestamp(published_ms::float8 / 1000),
    to_timestamp(discovered_ms::float8 / 1000)
  FROM ${articles.sql}
  ON CONFLICT (id) DO UPDATE SET ${[...changingTexts, ...others].map((name) => `${name} = excluded.${name}`).join()}`;

const moveStatement = `
  INSERT INTO article_identities
  SELECT * FROM json_to_recordset($1) AS moved (digest uuid, name text, article_id text)
  ON CONFLICT (digest) DO UPDATE SET article_id = excluded.article_id`;

export async function writeBatch(sql: Sql, writes: Writes, now: Date): Promise<void> {
  const searchable = writes.articles.map((row) => ({
    search_text: searchTextOf(row.title, row.description),
    ...row,
  }));
  const values = [
    now,
    JSON.stringify(writes.keys),
    ...nonces.valuesOf(writes.nonces),
    ...events.valuesOf(writes.events),
    ...identities.valuesOf(writes.identities),
    ...changes.valuesOf(writes.changes),
    ...articles.valuesOf(searchable),
  ];
  await sql.query(statement, values, 'write-batch');
  if (writes.movedIdentities.length > 0)
    await sql.query(moveStatement, [JSON.stringify(writes.movedIdentities)]);
}
