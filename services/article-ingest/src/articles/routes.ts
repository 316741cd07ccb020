import type { ServerResponse } from 'node:http';
import { getArticle, listArticles } from '@sluice/contracts/public';
import { decodeCursor, toPage, type Sql } from '@sluice/database';
import { answered, ApiError, handle, sendJsonText, type RouteHandler } from '@sluice/service-kit';
import { z } from 'zod';
import { articleColumns, articleJson, type ArticleRow } from './article-row.ts';
import { findArticles } from './find-articles.ts';

const cursorSchema = z.tuple([z.int().min(-1e14).max(1e15), z.string()]);

function answer(response: ServerResponse, json: string): typeof answered {
  sendJsonText(response, 200, json);
  return answered;
}

export function articleRoutes(sql: Sql): RouteHandler[] {
  return [
    handle(listArticles, async ({ query, response }): Promise<typeof answered> => {
      const after = decodeCursor(cursorSchema, query.cursor);
      const fetched = await findArticles(sql, { ...query, after }, query.limit + 1);
      const { rows, nextCursor } = toPage(fetched, query.limit, (row) => [row.discovered_ms, row.id]);
      return answer(
        response,
        `{"articles":[${rows.map(articleJson).join()}],"nextCursor":${JSON.stringify(nextCursor)}}`,
      );
    }),

    handle(getArticle, async ({ params, response }): Promise<typeof answered> => {
      const [row] = await sql.query<ArticleRow>(`SELECT ${articleColumns} FROM articles WHERE id = $1`, [
        params.id,
      ]);
      if (!row) throw new ApiError('not_found');
      return answer(response, articleJson(row));
    }),
  ];
}
