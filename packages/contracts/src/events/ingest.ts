import { z } from 'zod';
import { idSchema } from '../core/index.ts';
import { defineEvent } from './event.ts';

export const articleChangeKindSchema = z.enum(['created', 'updated']);

export const articleChanged = defineEvent({
  topic: 'article.changed',
  data: z.object({
    articleId: idSchema,
    change: articleChangeKindSchema,
    /** The article as JSON text, so that large integers in `extra` keep every digit. */
    articleJson: z.string(),
  }),
  keyOf: (article) => article.articleId,
});
