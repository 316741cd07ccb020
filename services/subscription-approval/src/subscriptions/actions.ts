import type { Caller } from '@sluice/contracts/core';
import type { AccessAction, NotificationKind } from '@sluice/contracts/public';
import { ApiError, assertVersion, invalidField } from '@sluice/service-kit';
import { isOwner } from '../access/permissions.ts';
import { assertMayTake } from '../access/state-table.ts';
import { commitChange } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { isKeyLive } from '../gateway/directory.ts';
import type { AccessSubscription } from '../generated/client.ts';
import { lockAccess } from '../locks.ts';
import { toStoredDate } from '../stored-date.ts';
import {
  applyDueStatus,
  findSubscription,
  lockLiveSubscription,
  notifySubscriber,
  saveSubscription,
  type SubscriptionRow,
} from './subscription-row.ts';
import { subscriptionTransitions } from './transitions.ts';

export type SubscriptionCommand =
  | { action: Exclude<AccessAction, 'renew' | 'update'> }
  | { action: 'update'; dailyQuota: number | null; version?: number }
  | { action: 'renew'; endDate: string; dailyQuota?: number | null };

const records: Record<AccessAction, { audit: string; notification: NotificationKind }> = {
  freeze: { audit: 'access_subscription.frozen', notification: 'subscription_frozen' },
  unfreeze: { audit: 'access_subscription.unfrozen', notification: 'subscription_unfrozen' },
  renew: { audit: 'access_subscription.renewed', notification: 'subscription_renewed' },
  unsubscribe: { audit: 'access_subscription.unsubscribed', notification: 'subscription_unsubscribed' },
  update: { audit: 'access_subscription.updated', notification: 'subscription_quota_changed' },
};

interface Situation {
  row: SubscriptionRow;
  today: string;
  keyLive: boolean;
  holdsLiveSubscription: boolean;
}

function assertRenewable(endDate: string, { row, today, keyLive, holdsLiveSubscription }: Situation): void {
  if (endDate < today)
    throw invalidField('endDate', {
      en: `must be today (${today}) or later`,
      zh: `不能早于今天（${today}）`,
    });
  if (row.api.deletedAt !== null) throw new ApiError('api_deleted');
  if (holdsLiveSubscription) throw new ApiError('subscription_exists');
  if (!keyLive) throw new ApiError('key_not_live');
}

function effectOf(command: SubscriptionCommand, situation: Situation): Partial<AccessSubscription> {
  switch (command.action) {
    case 'freeze':
      return { status: 'frozen' };
    case 'unfreeze':
      return { status: 'active' };
    case 'unsubscribe':
      return { status: 'unsubscribed' };
    case 'update':
      return { dailyQuota: command.dailyQuota };
    case 'renew':
      assertRenewable(command.endDate, situation);
      return {
        status: 'active',
        permanent: false,
        startDate: toStoredDate(situation.today),
        endDate: toStoredDate(command.endDate),
        dailyQuota: command.dailyQuota,
        countEpoch: situation.row.countEpoch + 1,
        remindedLevel: null,
      };
  }
}

export async function actOnSubscription(
  context: ApprovalContext,
  call: { caller: Caller; requestId: string; params: { id: string } },
  command: SubscriptionCommand,
): Promise<SubscriptionRow> {
  const { caller } = call;
  const { action, version, ...fields } = { version: undefined, ...command };
  const seen = await findSubscription(context.prisma, caller, call.params.id);
  const keyLive = action === 'renew' && (await isKeyLive(context.peers, seen.keyId));
  return commitChange(context, call, async (change) => {
    if (version !== undefined && isOwner(caller, seen.api)) {
      // Against the stored version, which is the one that was read: doing what the date has made due raises it.
      await lockAccess(change, seen);
      assertVersion(version, (await findSubscription(change.tx, caller, seen.id)).version);
    }
    const live = await lockLiveSubscription(change, seen);
    const row = live?.id === seen.id ? live : await findSubscription(change.tx, caller, seen.id);
    assertMayTake(subscriptionTransitions[action], caller, row);
    const situation = { row, today: change.today, keyLive, holdsLiveSubscription: live !== undefined };
    const saved = await saveSubscription(change, row, effectOf(command, situation));
    notifySubscriber(change, saved, records[action].notification);
    await change.audit(records[action].audit, row.id, fields);
    // One that is unfrozen after its end expires here.
    return applyDueStatus(change, saved);
  });
}
