import { z } from 'zod';

const complaint = z
  .string()
  .transform((text) => text.replaceAll('\0', '').slice(0, 300).toWellFormed())
  .optional();

export const bodySchema = z.looseObject({
  message: complaint,
  block: z.unknown().optional(),
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(z.object({ type: complaint, message: complaint, path: z.array(z.unknown()).optional() }))
    .optional(),
});

export type Answer = { status: number; body: z.infer<typeof bodySchema> };
