import { accountChanged } from '@sluice/contracts/events';
import { consume, type Consumer } from '@sluice/messaging';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints, restartEndpoints } from '../queue/lock-endpoints.ts';

/** Taken by whatever reads or changes an account's set of subscriptions as a whole. */
export const lockAccountSql =
  "SELECT pg_advisory_xact_lock(hashtextextended('delivery:account:' || $1::text, 0))";

/** A disabled account's endpoints go on collecting, and send again when it is enabled. */
export function consumeAccountChanges({ database, clock }: Dependencies): Consumer {
  return consume(accountChanged, async (changes) => {
    for (const { accountId, version, disabled } of changes.map(({ data }) => data)) {
      await database.transaction(async (sql) => {
        await sql.query(lockAccountSql, [accountId]);
        const newer = await sql.query(
          `INSERT INTO accounts VALUES ($1, $2, $3)
           ON CONFLICT (id) DO UPDATE SET version = $2, disabled = $3 WHERE accounts.version < $2 RETURNING id`,
          [accountId, version, disabled],
        );
        if (newer.length === 0) return;
        const endpoints = await sql.query<{ id: number }>(
          'SELECT id FROM endpoints WHERE account_id = $1 AND paused <> $2',
          [accountId, disabled],
        );
        const ids = endpoints.map(({ id }) => id);
        await lockEndpoints(sql, ids);
        await sql.query('UPDATE endpoints SET paused = $2 WHERE id = ANY ($1)', [ids, disabled]);
        await restartEndpoints(sql, ids, clock.now());
      });
    }
  });
}
