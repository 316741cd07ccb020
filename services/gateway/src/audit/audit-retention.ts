import { deleteInBatches, type Job, type Sql } from '@sluice/database';

export function auditRetention(sql: Sql, retentionDays: number): Job {
  return {
    name: 'audit-retention',
    schedule: '17 3 * * *',
    run: (now) =>
      deleteInBatches(sql, 'audit_entries', 'occurred_at < $1', [
        new Date(now.getTime() - retentionDays * 86_400_000),
      ]),
  };
}
