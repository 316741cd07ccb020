import { deliveryDisabled } from '@sluice/contracts/events';
import { lookUpPushSubscriptions } from '@sluice/contracts/internal';
import type { NotificationKind } from '@sluice/contracts/public';
import { consume, type Consumer } from '@sluice/messaging';
import { inChunks, isUnavailable, newId, unlessRouteMissing, type Peers } from '@sluice/service-kit';
import type { ApprovalContext } from '../context.ts';
import { storedForm } from './stored-kind.ts';

const kinds = {
  too_many_failures: 'push_disabled',
  events_expired: 'push_events_expired',
  articles_withheld: 'push_articles_withheld',
} satisfies Record<string, NotificationKind>;

/** Whether each subscription that exists is enabled. Undefined if the dispatcher cannot say. */
async function findEnabled(peers: Peers, ids: string[]): Promise<Map<string, boolean> | undefined> {
  const answer = await unlessRouteMissing(peers.call(lookUpPushSubscriptions, { body: { ids } })).catch(
    (error: unknown) => {
      if (!isUnavailable(error)) throw error;
      return undefined;
    },
  );
  return answer && new Map(answer.subscriptions.map(({ id, enabled }) => [id, enabled]));
}

/** Tells the owner of a push subscription that it is failing, or missing events. */
export function pushNotices({ prisma, peers }: ApprovalContext): Consumer {
  return consume(deliveryDisabled, async (received) => {
    const events: typeof received = [];
    for (const chunk of inChunks(received, 1000)) {
      const enabled = await findEnabled(
        peers,
        chunk.map(({ data }) => data.subscriptionId),
      );
      // An event from after the backup that was restored tells of what, in this data, never happened.
      const isTrue = ({ data: { subscriptionId, reason } }: (typeof chunk)[number]): boolean =>
        !enabled ||
        (reason === 'too_many_failures'
          ? enabled.get(subscriptionId) === false
          : enabled.has(subscriptionId));
      events.push(...chunk.filter(isTrue));
    }
    await prisma.notification.createMany({
      skipDuplicates: true,
      data: events.map(({ id, occurredAt, data }) => ({
        id: newId('ntf'),
        eventId: id,
        accountId: data.accountId,
        ...storedForm(data.outOfAttempts ? 'push_events_failed' : kinds[data.reason], {
          pushSubscriptionId: data.subscriptionId,
          pushSubscriptionName: data.name,
        }),
        createdAt: occurredAt,
      })),
    });
  });
}
