import { z } from 'zod';
import { dateSchema, instantSchema } from '../../core/index.ts';

/** A period's opening instant, and one of its three names. */
export const periodFields = {
  period: instantSchema,
  date: dateSchema.optional(),
  yearWeek: z.string().optional().describe('An ISO week, like 2026-W53.'),
  yearMonth: z.string().optional().describe('Like 2026-12.'),
};

const measure = z.int().nullable();

export const statsRowSchema = z
  .object({
    ...periodFields,
    totalStars: z.int(),
    deltaStars: measure,
    totalForks: measure,
    deltaForks: measure,
    totalWatchers: measure,
    deltaWatchers: measure,
    totalOpenIssues: measure,
    deltaOpenIssues: measure,
  })
  .meta({ id: 'StatsRow', description: 'One closed period. Null means unmeasured.' });

export type StatsRow = z.infer<typeof statsRowSchema>;
