import { deleteInBatches, type Job, type Sql } from '@sluice/database';

const keptMs = 180 * 24 * 60 * 60 * 1000;

export function notificationRetentionJob(sql: Sql): Job {
  return {
    name: 'notification retention',
    schedule: '20 4 * * *',
    run: (now) =>
      deleteInBatches(sql, 'notifications', 'created_at < $1', [new Date(now.getTime() - keptMs)]),
  };
}
