import type { Sql } from '@sluice/database';
import { ApiError } from '@sluice/service-kit';
import { articleBytes, articleColumns } from '../articles/article-row.ts';
import type { Known, SignedRequest } from './batch.ts';

function listOf(select: string): string {
  return `(SELECT coalesce(json_agg(found), '[]') FROM (${select}) AS found)`;
}

/** A small event can name thousands of large articles, and each must be read to be merged. */
const maxStoredBytes = 16 * 1024 * 1024;

// OFFSET 0 keeps each look-up on the whole primary key.
const statement = `
  WITH requests AS (
    SELECT * FROM unnest($1::text[], $2::text[], $3::text[]) AS request (key_id, nonce, event_id)
  ), identities AS (
    SELECT digest, article_id FROM article_identities WHERE digest = ANY ($4::uuid[])
  )
  SELECT
    ${listOf('SELECT id, per_minute, recent_use FROM ingest_keys WHERE id = ANY ($1)')} AS keys,
    ${listOf(`SELECT spent.* FROM requests, LATERAL (
      SELECT key_id, nonce FROM nonces WHERE key_id = requests.key_id AND nonce = requests.nonce OFFSET 0
    ) AS spent`)} AS nonces,
    ${listOf(`SELECT accepted.* FROM requests, LATERAL (
      SELECT * FROM accepted_events WHERE key_id = requests.key_id AND event_id = requests.event_id OFFSET 0
    ) AS accepted`)} AS events,
    ${listOf("SELECT replace(digest::text, '-', '') AS digest, article_id FROM identities")} AS identities,
    ${listOf(`SELECT ${articleColumns} FROM (
      SELECT *, sum(${articleBytes}) OVER (ROWS UNBOUNDED PRECEDING) AS bytes
      FROM articles WHERE id = ANY (ARRAY(SELECT article_id FROM identities))
    ) AS named WHERE bytes <= ${maxStoredBytes}`)} AS articles`;

export async function readKnown(sql: Sql, requests: SignedRequest[]): Promise<Known> {
  const events = requests.map(({ event }) => (event instanceof ApiError ? undefined : event));
  const digests = events
    .flatMap((event) => event?.articles ?? [])
    .flatMap((article) => article.identities.map(({ digest }) => digest));
  const values = [
    requests.map(({ keyId }) => keyId),
    requests.map(({ nonce }) => nonce),
    events.map((event) => event?.eventId),
    `{${digests.join()}}`,
  ];
  const [known] = await sql.query<Known>(statement, values, 'read-known');
  if (!known) throw new Error('A select without a table gave no row');
  if (known.articles.length < new Set(known.identities.map((identity) => identity.article_id)).size) {
    throw new ApiError('payload_too_large', {
      detail: {
        en: `the stored articles that this event names take more than ${maxStoredBytes} bytes; split the event`,
        zh: `该事件涉及的已存文章合计超过 ${maxStoredBytes} 字节，请拆分事件`,
      },
    });
  }
  return known;
}
