import { z } from 'zod';
import { idSchema } from '../../core/index.ts';
import { matchedBySchema } from './filter.ts';
import { classificationSchema, repoMetadataSchema } from './repos.ts';
import { periodFields, statsRowSchema } from './statistics.ts';

/** What a push subscription asks for. These are not the scopes of a key. */
export const repoScopeSchema = z.enum(['repos.stats', 'repos.rankings', 'repos.metadata']);

const placeSchema = z.object({ ...periodFields, trending: z.int(), byRelativeGrowth: z.int() }).nullable();

const rows = z
  .array(
    statsRowSchema.extend({
      backfill: z.literal(true).optional().describe('The period is at or behind the watermark.'),
    }),
  )
  .optional();

/** One element of `repos` in a `data.updated` or `subscription.test` body. */
export const pushEntrySchema = z
  .object({
    repoId: idSchema,
    fullName: z.string(),
    matchedBy: matchedBySchema,
    classification: classificationSchema,
    metadata: repoMetadataSchema.optional(),
    rankings: z
      .object({ daily: placeSchema, weekly: placeSchema, monthly: placeSchema })
      .optional()
      .describe('Its places in the newest ranking of each cadence; null where it has none.'),
    daily: rows,
    weekly: rows,
    monthly: rows,
  })
  .meta({ id: 'PushEntry' });

export type RepoScope = z.infer<typeof repoScopeSchema>;
export type RankingPlace = z.infer<typeof placeSchema>;
export type PushEntry = z.infer<typeof pushEntrySchema>;
