import { readFeedPage, type FeedPage } from '@sluice/contracts/internal';
import { deliveryRoutes, type PushSubscription } from '@sluice/contracts/public';
import { handle, newId, type RouteHandler } from '@sluice/service-kit';
import { headOf, maxReposBytes, tailOf } from '../batches/ranking-body.ts';
import type { Dependencies } from '../dependencies.ts';
import { targetOf } from '../sender/poster.ts';
import { findSubscription } from './find-subscription.ts';
import { presentSubscription } from './present-subscription.ts';

const event = 'subscription.test';
const sampleRepos = 5;

const recordTest = `
  WITH message AS (INSERT INTO messages (event_id, event, body, created_at) VALUES ($2, '${event}', $3, $4) RETURNING id)
  INSERT INTO deliveries (endpoint_id, message_id, status, attempts, attempt_log, finished_at)
  SELECT $1, id, $5, 1, $6, $4 FROM message`;

/** The test goes around the queue, so it moves neither the watermark nor the breaker. It does show in the history. */
export function testSubscriptionRoute(dependencies: Dependencies): RouteHandler {
  const { prisma, database, outbox, peers, poster, secrets, settings, clock } = dependencies;

  async function sampleOf(
    subscription: PushSubscription,
    requestId: string,
  ): Promise<Pick<FeedPage, 'reposJson' | 'counts'>> {
    const { accountId, resolvedFilters: filters, cadence, scopes } = subscription;
    if (!filters || !cadence) return { reposJson: '[]', counts: { repos: 0, periods: 0 } };
    const page = {
      window: { mode: 'sample' } as const,
      cursor: null,
      maxRepos: sampleRepos,
      maxBytes: maxReposBytes,
    };
    return peers.call(
      readFeedPage,
      { body: { accountIds: [accountId], filters, cadence, scopes, ...page } },
      { requestId },
    );
  }

  return handle(deliveryRoutes.testSubscription, async (call) => {
    const stored = await findSubscription(prisma, call.caller, call.params.id);
    const subscription = presentSubscription(stored);
    const { id, cadence, filtersVersion } = subscription;
    const { reposJson, counts } = await sampleOf(subscription, call.requestId);
    const eventId = newId('evt');
    const now = clock.now();
    const head = headOf({
      eventId,
      event,
      subscriptionId: id,
      deliveredAt: now.toISOString(),
      watermark: null,
      timezone: settings.SLUICE_TIMEZONE,
      cadence,
      filtersVersion,
      segment: { index: 1, last: true },
      counts,
    });
    const body = Buffer.concat([Buffer.from(head), tailOf(reposJson)]);
    const target = targetOf(stored.endpoint.url, secrets.open(stored.endpoint.sealedSigningKey));
    const { attempt } = await poster.post(target, { eventId, event, parts: [body] });

    const delivered = attempt.error === null;
    await database.transaction(async (sql) => {
      const status = delivered ? 'delivered' : 'failed';
      await sql.query(recordTest, [
        stored.endpointId,
        eventId,
        body.toString(),
        now,
        status,
        JSON.stringify([attempt]),
      ]);
      await outbox.audit(sql, call, 'subscription.tested', id, { eventId, delivered });
    });
    if (!delivered) call.response.statusCode = 502;
    return { id, eventId, delivered, httpStatus: attempt.httpStatus, error: attempt.error };
  });
}
