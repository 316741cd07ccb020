import type { Caller } from '@sluice/contracts/core';
import type { AccessRequestAction, NotificationKind } from '@sluice/contracts/public';
import { ApiError } from '@sluice/service-kit';
import { assertMayTake } from '../access/state-table.ts';
import { commitChange, type Change } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { isKeyLive } from '../gateway/directory.ts';
import type { AccessSubscription } from '../generated/client.ts';
import { fromStoredDate } from '../stored-date.ts';
import {
  lockLiveSubscription,
  saveSubscription,
  type SubscriptionRow,
} from '../subscriptions/subscription-row.ts';
import { createSubscription, extendSubscription } from './grant-access.ts';
import { findRequest, requestValues, type RequestRow } from './request-row.ts';
import { requestTransitions } from './transitions.ts';

export interface DecisionCall {
  caller: Caller;
  requestId: string;
  params: { id: string };
  body: { comment?: string; dailyQuota?: number | null } | undefined;
}

const records: Record<AccessRequestAction, { audit: string; notification?: NotificationKind }> = {
  approve: { audit: 'access_request.approved', notification: 'request_approved' },
  reject: { audit: 'access_request.rejected', notification: 'request_rejected' },
  terminate: { audit: 'access_request.terminated', notification: 'request_terminated' },
  withdraw: { audit: 'access_request.withdrawn' },
};

function approve(
  change: Change,
  request: RequestRow,
  live: SubscriptionRow | undefined,
  keyLive: boolean,
): Promise<AccessSubscription> {
  if (fromStoredDate(request.endDate) < change.today) throw new ApiError('request_lapsed');
  if (!keyLive) throw new ApiError('key_not_live');
  return live ? extendSubscription(change, live, request) : createSubscription(change, request);
}

export async function decideRequest(
  context: ApprovalContext,
  call: DecisionCall,
  action: AccessRequestAction,
): Promise<RequestRow> {
  const { caller } = call;
  const seen = await findRequest(context.prisma, caller, call.params.id);
  const keyLive = action === 'approve' && (await isKeyLive(context.peers, seen.keyId));
  return commitChange(context, call, async (change) => {
    const live = await lockLiveSubscription(change, seen);
    const request = await findRequest(change.tx, caller, seen.id);
    const transition = requestTransitions[action];
    assertMayTake(transition, caller, request);

    const { comment, dailyQuota = request.dailyQuota } = call.body ?? {};
    const granted =
      action === 'approve' && (await approve(change, { ...request, dailyQuota }, live, keyLive));
    if (action === 'terminate' && live?.id === request.subscriptionId)
      await saveSubscription(change, live, { status: 'unsubscribed' });

    const decided = await change.tx.accessRequest.update({
      where: { id: request.id },
      data: {
        status: transition.to,
        comment: comment || null,
        decidedBy: caller.accountId,
        decidedAt: change.now,
        ...(granted && { subscriptionId: granted.id, approvedDailyQuota: dailyQuota }),
      },
    });
    const row = { ...decided, api: request.api };
    const terms = granted
      ? { endDate: fromStoredDate(granted.endDate), permanent: granted.permanent, dailyQuota }
      : {};
    const { audit, notification } = records[action];
    if (notification) change.notify(row.accountId, notification, { ...requestValues(row), ...terms });
    await change.audit(audit, row.id, { comment, subscriptionId: row.subscriptionId, ...terms });
    return row;
  });
}
