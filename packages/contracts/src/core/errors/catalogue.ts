import { z } from 'zod';
import { accountErrors } from './accounts.ts';
import { approvalErrors } from './approval.ts';
import { callErrors } from './calls.ts';
import { commonErrors } from './common.ts';
import type { ErrorDefinition } from './definition.ts';
import { deliveryErrors } from './delivery.ts';
import { ingestErrors } from './ingest.ts';
import { radarErrors } from './radar.ts';

const allErrors = {
  ...commonErrors,
  ...accountErrors,
  ...callErrors,
  ...approvalErrors,
  ...deliveryErrors,
  ...radarErrors,
  ...ingestErrors,
};

export type ErrorCode = keyof typeof allErrors;

export const errorCatalogue: Record<ErrorCode, ErrorDefinition> = allErrors;

export function isErrorCode(code: string): code is ErrorCode {
  return Object.hasOwn(errorCatalogue, code);
}

export const errorBodySchema = z
  .object({
    error: z.object({
      code: z.string().describe('Stable. Branch on this.'),
      message: z.string().describe('For people: English, or Chinese by Accept-Language.'),
      detail: z.string().optional().describe('The field or the cause.'),
      businessCode: z.int().optional(),
    }),
  })
  .meta({ id: 'Error' });

export type ErrorBody = z.infer<typeof errorBodySchema>;
