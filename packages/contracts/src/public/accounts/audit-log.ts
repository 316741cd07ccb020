import { z } from 'zod';
import {
  defineRoute,
  idSchema,
  instantInput,
  instantSchema,
  nextCursorSchema,
  pageFields,
} from '../../core/index.ts';

export const auditLogEntrySchema = z
  .object({
    id: idSchema,
    occurredAt: instantSchema,
    requestId: z.string().nullable(),
    actorAccountId: idSchema.nullable().describe('Null when Sluice itself acted.'),
    actorName: z.string().nullable(),
    actorEmail: z.string().nullable(),
    actorKeyId: idSchema.nullable().describe('Null for a console sign-in.'),
    actorKeyName: z.string().nullable(),
    action: z.string(),
    subjectId: idSchema,
    subjectName: z.string().nullable().describe('Given for accounts and keys.'),
    changes: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'AuditLogEntry' });

export type AuditLogEntry = z.infer<typeof auditLogEntrySchema>;

export const auditLogRoutes = {
  listAuditLog: defineRoute({
    service: 'gateway',
    tag: 'Audit log',
    method: 'GET',
    path: '/api/v1/audit-log',
    summary: 'Who changed what and when, newest first',
    access: 'admin',
    query: z.object({
      actorAccountId: idSchema.optional(),
      action: z
        .string()
        .min(1)
        .max(100)
        .optional()
        .describe('An action like `key.revoked`, or a subject type like `key`.'),
      subjectId: idSchema.optional(),
      from: instantInput.optional().describe('Included.'),
      to: instantInput.optional().describe('Not included.'),
      ...pageFields(),
    }),
    responses: { 200: z.object({ entries: z.array(auditLogEntrySchema), nextCursor: nextCursorSchema }) },
  }),
};
