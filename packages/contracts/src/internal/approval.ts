import { z } from 'zod';
import { defineRoute, nextCursorSchema, pageFields } from '../core/index.ts';
import { apiStateSchema, grantStateSchema } from '../events/index.ts';

const query = z.object(pageFields(1000, 1000));

export const snapshotApis = defineRoute({
  service: 'subscription-approval',
  method: 'GET',
  path: '/internal/v1/snapshot/apis',
  summary: 'Every API, deleted ones too, for a new or emptied projection',
  access: 'internal',
  query,
  responses: { 200: z.object({ apis: z.array(apiStateSchema), nextCursor: nextCursorSchema }) },
});

export const snapshotGrants = defineRoute({
  service: 'subscription-approval',
  method: 'GET',
  path: '/internal/v1/snapshot/grants',
  summary: 'Every grant in any status, for a new or emptied projection',
  access: 'internal',
  query,
  responses: { 200: z.object({ grants: z.array(grantStateSchema), nextCursor: nextCursorSchema }) },
});
