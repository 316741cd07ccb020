import type { RouteOutput } from '@sluice/contracts/core';
import type { approvalRoutes } from '@sluice/contracts/public';
import { mergeNewestFirst, pageNewestFirst } from '@sluice/database';
import { ApiError, type Call } from '@sluice/service-kit';
import { apisManagedBy } from '../access/permissions.ts';
import { waysToSeeApis } from '../access/visibility.ts';
import type { ApprovalContext } from '../context.ts';
import { apiPresenter, withoutSecrets } from './present.ts';
import { matchingWords } from './search.ts';

type Route = typeof approvalRoutes.listApis;

export async function listApis(
  context: ApprovalContext,
  { caller, query }: Call<Route>,
): Promise<RouteOutput<Route>> {
  const { prisma } = context;
  const { view, access, teamId, slug } = query;
  if (!caller && (view === 'manage' || teamId !== undefined)) {
    throw new ApiError('missing_credentials', {
      detail: { en: 'view=manage and teamId need a credential', zh: 'view=manage 和 teamId 需要凭证' },
    });
  }
  const ways = caller && view === 'manage' ? [await apisManagedBy(prisma, caller)] : waysToSeeApis(caller);
  const where = { deletedAt: null, access, teamId, slug, searchEntry: await matchingWords(prisma, query.q) };
  const { rows, nextCursor } = await pageNewestFirst(query, (page) =>
    mergeNewestFirst(ways, (way) =>
      prisma.api.findMany({
        ...page,
        where: { ...page.where, ...where, ...way },
        omit: withoutSecrets,
      }),
    ),
  );
  return { apis: rows.map(await apiPresenter(context, caller, rows)), nextCursor };
}
