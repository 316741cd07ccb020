import { approvalRoutes } from '@sluice/contracts/public';
import { handle, type RouteHandler } from '@sluice/service-kit';
import type { ApprovalContext } from '../context.ts';
import { waysToHaveStatus } from '../subscriptions/status-filter.ts';
import { apisManagedBy, apisOwnedBy, teamsOf } from './permissions.ts';

export function overviewRoute(context: ApprovalContext): RouteHandler {
  const { prisma, timeZone } = context;
  return handle(approvalRoutes.getAccessOverview, async ({ caller }) => {
    const { accountId } = caller;
    const today = context.today();
    const managed = await apisManagedBy(prisma, caller);
    const active = { OR: waysToHaveStatus('active', today) };
    return {
      today,
      timeZone,
      canPublish: caller.role === 'admin' || (await prisma.team.count({ where: teamsOf(caller) })) > 0,
      apis: await prisma.api.count({ where: { deletedAt: null } }),
      managedApis: await prisma.api.count({ where: { deletedAt: null, ...managed } }),
      myOpenRequests: await prisma.accessRequest.count({ where: { status: 'process', accountId } }),
      requestsToReview: await prisma.accessRequest.count({
        where: { status: 'process', api: apisOwnedBy(caller) },
      }),
      myActiveSubscriptions: await prisma.accessSubscription.count({ where: { ...active, accountId } }),
      managedActiveSubscriptions: await prisma.accessSubscription.count({
        where: { ...active, api: managed },
      }),
    };
  });
}
