import { z } from 'zod';
import { defineRoute, nextCursorSchema, pageFields } from '../core/index.ts';
import { apiStateSchema, grantStateSchema } from '../events/index.ts';

export const snapshotApis = defineRoute({
  service: 'subscription-approval',
  method: 'GET',
  path: '/internal/v1/snapshot/apis',
  summary: 'Every API, deleted ones too, for a new or emptied projection',
  access: 'internal',
  // An API's state can reach 350 kB.
  query: z.object(pageFields(1000, 100)),
  responses: { 200: z.object({ apis: z.array(apiStateSchema), nextCursor: nextCursorSchema }) },
});

export const snapshotGrants = defineRoute({
  service: 'subscription-approval',
  method: 'GET',
  path: '/internal/v1/snapshot/grants',
  summary: 'Every grant in any status, for a new or emptied projection',
  access: 'internal',
  query: z.object(pageFields(1000, 1000)),
  responses: { 200: z.object({ grants: z.array(grantStateSchema), nextCursor: nextCursorSchema }) },
});
