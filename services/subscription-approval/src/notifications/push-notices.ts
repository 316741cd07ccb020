import { deliveryDisabled } from '@sluice/contracts/events';
import type { NotificationKind } from '@sluice/contracts/public';
import { consume, type Consumer } from '@sluice/messaging';
import { newId } from '@sluice/service-kit';
import type { ApprovalContext } from '../context.ts';
import { storedForm } from './stored-kind.ts';

const kinds = {
  too_many_failures: 'push_disabled',
  events_expired: 'push_events_expired',
  articles_withheld: 'push_articles_withheld',
} satisfies Record<string, NotificationKind>;

/** Tells the owner of a push subscription that it is failing, or missing events. */
export function pushNotices({ prisma }: ApprovalContext): Consumer {
  return consume(deliveryDisabled, async (events) => {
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
