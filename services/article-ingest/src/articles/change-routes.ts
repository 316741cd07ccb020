import { articleChangesKeptMs } from '@sluice/contracts/events';
import {
  findListedChanges,
  listArticleChanges,
  lookUpArticles,
  type ListedArticleChange,
} from '@sluice/contracts/internal';
import type { Sql } from '@sluice/database';
import { handle, type Clock, type RouteHandler } from '@sluice/service-kit';
import { articleColumns, articleJson, type ArticleRow } from './article-row.ts';

type StoredChange = Omit<ListedArticleChange, 'occurredAt'> & { occurredAt: Date };

const selectChanges = `
  SELECT position, event_id AS "eventId", article_id AS "articleId", change, occurred_at AS "occurredAt"
  FROM article_changes WHERE position > $1 AND position <= $2 AND occurred_at >= $3
  ORDER BY position LIMIT 1000`;

/** What the dispatcher needs to push the changes whose events it never got. */
export function changeRoutes(sql: Sql, clock: Clock): RouteHandler[] {
  return [
    handle(listArticleChanges, async ({ body: { after, through } }) => {
      const keptFrom = new Date(clock.nowMs() - articleChangesKeptMs);
      const rows = await sql.query<StoredChange>(selectChanges, [after, through, keptFrom]);
      const [newest] = await sql.query<{ position: number | null }>(
        'SELECT max(position) AS position FROM article_changes',
      );
      return {
        changes: rows.map((row) => ({ ...row, occurredAt: row.occurredAt.toISOString() })),
        newestPosition: newest?.position ?? 0,
      };
    }),
    handle(findListedChanges, async ({ body }) => {
      const rows = await sql.query<{ id: string }>(
        'SELECT event_id AS id FROM article_changes WHERE event_id = ANY ($1)',
        [body.eventIds],
      );
      return { eventIds: rows.map(({ id }) => id) };
    }),
    handle(lookUpArticles, async ({ body }) => {
      const rows = await sql.query<ArticleRow>(`SELECT ${articleColumns} FROM articles WHERE id = ANY ($1)`, [
        body.ids,
      ]);
      return { articles: rows.map((row) => ({ id: row.id, json: articleJson(row) })) };
    }),
  ];
}
