import { z } from 'zod';
import {
  defineRoute,
  idParams,
  idSchema,
  instantSchema,
  nameSchema,
  nextCursorSchema,
  overlapSecondsInput,
  pageFields,
  positiveInt,
  versionInput,
  versionSchema,
} from '../../core/index.ts';

export const ingestKeySchema = z
  .object({
    id: idSchema.describe('The value of `X-Webhook-Key-Id`.'),
    name: z.string(),
    perMinute: z.int(),
    version: versionSchema,
    createdAt: instantSchema,
    lastUsedAt: instantSchema.nullable(),
    revokedAt: instantSchema.nullable(),
    previousSecretExpiresAt: instantSchema
      .nullable()
      .describe('When the secret from before the last rotation stops working.'),
  })
  .meta({ id: 'IngestKey' });

export type IngestKey = z.infer<typeof ingestKeySchema>;

const withSecret = ingestKeySchema.extend({ secret: z.string().describe('Shown only this once.') });
const common = { service: 'article-ingest', tag: 'Ingest keys', access: 'admin' } as const;

export const createIngestKey = defineRoute({
  ...common,
  method: 'POST',
  path: '/api/v1/ingest-keys',
  summary: 'Make a key for an article sender',
  body: z.strictObject({ name: nameSchema, perMinute: positiveInt.default(600) }),
  responses: { 201: withSecret },
});

export const listIngestKeys = defineRoute({
  ...common,
  method: 'GET',
  path: '/api/v1/ingest-keys',
  summary: 'List ingest keys, newest first',
  query: z.object(pageFields()),
  responses: { 200: z.object({ ingestKeys: z.array(ingestKeySchema), nextCursor: nextCursorSchema }) },
});

export const getIngestKey = defineRoute({
  ...common,
  method: 'GET',
  path: '/api/v1/ingest-keys/{id}',
  summary: 'Read an ingest key, without its secret',
  params: idParams,
  responses: { 200: ingestKeySchema },
});

export const updateIngestKey = defineRoute({
  ...common,
  method: 'PATCH',
  path: '/api/v1/ingest-keys/{id}',
  summary: "Change an ingest key's name or limit",
  params: idParams,
  body: z.strictObject({
    name: nameSchema.optional(),
    perMinute: positiveInt.optional(),
    version: versionInput,
  }),
  repeatable: true,
  responses: { 200: ingestKeySchema },
  errors: ['ingest_key_revoked', 'stale_version'],
});

export const rotateIngestKey = defineRoute({
  ...common,
  method: 'POST',
  path: '/api/v1/ingest-keys/{id}/rotate',
  summary: 'Give an ingest key a new secret',
  params: idParams,
  body: z.strictObject({
    overlapSeconds: overlapSecondsInput.describe('How long the old secret still works.'),
  }),
  responses: { 200: withSecret },
  errors: ['ingest_key_revoked'],
});

export const revokeIngestKey = defineRoute({
  ...common,
  method: 'POST',
  path: '/api/v1/ingest-keys/{id}/revoke',
  summary: 'Revoke an ingest key for good; its articles stay',
  params: idParams,
  repeatable: true,
  responses: { 200: ingestKeySchema },
});
