import { z } from 'zod';
import { idSchema, positiveInt, roleSchema } from '../core/index.ts';
import { defineEvent } from './event.ts';

export const accountChanged = defineEvent({
  topic: 'account.changed',
  data: z.object({ accountId: idSchema, version: positiveInt, role: roleSchema, disabled: z.boolean() }),
  keyOf: (account) => account.accountId,
});

const auditEntrySchema = z.object({
  /** Null when Sluice itself acted. */
  actorAccountId: idSchema.nullable(),
  actorKeyId: idSchema.nullable(),
  /** `<subject type>.<past verb>`, like `key.revoked`. */
  action: z.string().min(1).max(100),
  subjectId: idSchema,
  /** What was set. Never a secret. */
  changes: z.record(z.string(), z.unknown()),
});

export type AuditEntry = z.infer<typeof auditEntrySchema>;

export const auditRecorded = defineEvent({
  topic: 'audit.recorded',
  data: auditEntrySchema,
  keyOf: (entry) => entry.subjectId,
});
