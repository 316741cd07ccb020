import { articleChangesKeptMs } from '@sluice/contracts/events';
import { deleteInBatches, type Job, type Sql } from '@sluice/database';

const hourMs = 3_600_000;
// A timestamp is fresh for at most an hour either side, so a request can be replayed for two.
const nonceMs = 3 * hourMs;
const eventMs = 90 * 24 * hourMs;

export function createRetentionJob(sql: Sql): Job {
  return {
    name: 'ingest retention',
    schedule: '17 * * * *',
    async run(now) {
      await deleteInBatches(sql, 'nonces', 'spent_at < $1', [new Date(now.getTime() - nonceMs)]);
      await deleteInBatches(sql, 'accepted_events', 'accepted_at < $1', [new Date(now.getTime() - eventMs)]);
      await deleteInBatches(sql, 'article_changes', 'occurred_at < $1', [
        new Date(now.getTime() - articleChangesKeptMs),
      ]);
    },
  };
}
