import { ApiError, newId } from '@sluice/service-kit';
import type { Change } from '../change.ts';
import { toGrantState } from '../gateway/states.ts';
import type { AccessSubscription } from '../generated/client.ts';
import { fromStoredDate } from '../stored-date.ts';
import { saveSubscription, type SubscriptionRow } from '../subscriptions/subscription-row.ts';
import { statusOn } from '../subscriptions/transitions.ts';
import type { RequestRow } from './request-row.ts';
import { latestStartAfter } from './submission-rules.ts';

/** The request, with the quota that its approver settled on. */
type Approved = RequestRow;

export async function createSubscription(change: Change, approved: Approved): Promise<AccessSubscription> {
  const { apiId, keyId, accountId, permanent, startDate, endDate, dailyQuota } = approved;
  const subscription = await change.tx.accessSubscription.create({
    data: {
      id: newId('acs'),
      version: 1,
      apiId,
      keyId,
      accountId,
      status: statusOn(change.today, { status: 'pending', startDate, endDate }),
      permanent,
      startDate,
      endDate,
      dailyQuota,
      countEpoch: 1,
      createdAt: change.now,
      updatedAt: change.now,
    },
  });
  change.grants.set(subscription.id, toGrantState(subscription));
  return subscription;
}

/** Moves the end later, never earlier, and leaves the status and today's count alone. */
export function extendSubscription(
  change: Change,
  live: SubscriptionRow,
  { startDate, endDate, permanent, dailyQuota }: Approved,
): Promise<AccessSubscription> {
  // Possible when an old subscription was renewed after the request was made.
  if (fromStoredDate(startDate) > latestStartAfter(live)) {
    throw new ApiError('subscription_exists', {
      detail: {
        en: 'it ends before this request starts, so it cannot be extended',
        zh: '它在本申请开始之前就已结束，无法延长',
      },
    });
  }
  const later = endDate > live.endDate && { endDate, permanent, remindedLevel: null };
  return saveSubscription(change, live, { dailyQuota, ...later });
}
