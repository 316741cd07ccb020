import { z } from 'zod';
import { idSchema } from '../core/index.ts';
import { defineEvent } from './event.ts';

/** How long ingest lists a change, which is as long as the dispatcher remembers what it has pushed. */
export const articleChangesKeptMs = 30 * 86_400_000;

export const articleChangeKindSchema = z.enum(['created', 'updated']);

export const articleChanged = defineEvent({
  topic: 'article.changed',
  data: z.object({
    articleId: idSchema,
    change: articleChangeKindSchema,
    /** The article as JSON text, so that large integers in `extra` keep every digit. */
    articleJson: z.string(),
    /** Ingest lists the change under this event's id. The first release does not. */
    listed: z.boolean().optional(),
  }),
  keyOf: (article) => article.articleId,
});
