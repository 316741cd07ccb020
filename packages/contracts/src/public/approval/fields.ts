import { z } from 'zod';
import { idSchema, positiveInt } from '../../core/index.ts';

export const managed = { service: 'subscription-approval', access: 'account:manage' } as const;

const graphemes = new Intl.Segmenter();
// The longest emoji sequences take 15 UTF-16 units.
const maxUnitsPerCharacter = 16;

/** Trimmed text, limited in characters as a person counts them: an emoji or an accented letter is one. */
export function writtenText(maxCharacters: number): z.ZodString {
  const error = `must have at most ${maxCharacters} characters`;
  return z
    .string()
    .trim()
    .max(maxCharacters * maxUnitsPerCharacter, { error, abort: true })
    .refine(
      (text) => text.length <= maxCharacters || [...graphemes.segment(text)].length <= maxCharacters,
      error,
    )
    .describe(`At most ${maxCharacters} characters; an emoji counts as one.`);
}

export const dailyQuotaSchema = positiveInt.nullable().describe('Calls a day. Null is unlimited.');

export const accountIdsInput = (max: number): z.ZodArray<z.ZodString> =>
  z
    .array(idSchema)
    .max(max)
    .overwrite((ids) => [...new Set(ids)]);

export const namedAccountSchema = z.object({ id: idSchema, name: z.string() });
export const contactSchema = namedAccountSchema.extend({ email: z.string() });

/** What a request and a subscription both say about the API, the key and its holder. */
export const accessPartiesSchema = z.object({
  apiId: idSchema,
  apiName: z.string(),
  apiSlug: z.string(),
  keyId: idSchema,
  key: z.object({
    id: idSchema,
    name: z.string(),
    prefix: z.string(),
    live: z.boolean(),
    perDay: z.int().describe("The key's own daily limit, which holds beside the subscription's quota."),
  }),
  applicantId: idSchema,
  applicant: contactSchema,
});

export type AccessParties = z.infer<typeof accessPartiesSchema>;
export type Contact = z.infer<typeof contactSchema>;
