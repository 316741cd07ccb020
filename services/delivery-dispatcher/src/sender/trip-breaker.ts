import { deliveryDisabled } from '@sluice/contracts/events';
import type { Database } from '@sluice/database';
import type { Outbox } from '@sluice/messaging';
import { restartEndpoints } from '../queue/lock-endpoints.ts';
import { maxStrikes } from './backoff.ts';

const reason = 'too_many_failures';

/** Disables an endpoint whose recorded strikes have reached the limit, and tells its owner once. */
export async function tripBreaker(
  database: Database,
  outbox: Outbox,
  endpointId: number,
  now: Date,
): Promise<void> {
  await database.transaction(async (sql) => {
    const [disabled] = await sql.query<{ subscriptionId: string; accountId: string; name: string }>(
      `UPDATE endpoints SET enabled = false, disabled_reason = $2 FROM subscriptions
       WHERE endpoints.id = $1 AND endpoint_id = $1 AND enabled AND strikes >= ${maxStrikes}
       RETURNING subscriptions.id AS "subscriptionId", subscriptions.account_id AS "accountId", name`,
      [endpointId, reason],
    );
    if (!disabled) return;
    await restartEndpoints(sql, [endpointId], now);
    await outbox.add(sql, deliveryDisabled, [{ ...disabled, reason }]);
    await outbox.audit(sql, {}, 'subscription.disabled', disabled.subscriptionId, { reason });
  });
}
