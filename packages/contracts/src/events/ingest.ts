import { z } from 'zod';
import { idSchema } from '../core/index.ts';
import { defineEvent } from './event.ts';

export const articleChanged = defineEvent({
  topic: 'article.changed',
  data: z.object({
    articleId: idSchema,
    change: z.enum(['created', 'updated']),
    /** The article as JSON text, so that large integers in `extra` keep every digit. */
    articleJson: z.string(),
  }),
  keyOf: (article) => article.articleId,
});
