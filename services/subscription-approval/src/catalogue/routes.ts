import { approvalRoutes } from '@sluice/contracts/public';
import { pageNewestFirst } from '@sluice/database';
import { handle, type RouteHandler } from '@sluice/service-kit';
import { apisManagedBy, assertPublisher } from '../access/permissions.ts';
import { commitChange } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { findAccounts } from '../gateway/directory.ts';
import { deleteApi } from './delete-api.ts';
import { readApi, toApiSummary, withoutSecrets } from './present.ts';
import { previewOpenapi } from './preview-openapi.ts';
import { readOpenapi } from './read-openapi.ts';
import { matchingWords } from './search.ts';
import { createApi, updateApi } from './write-api.ts';

export function catalogueRoutes(context: ApprovalContext): RouteHandler[] {
  const { prisma, peers } = context;
  return [
    handle(
      approvalRoutes.createApi,
      async (call) => readApi(context, call.caller, await createApi(context, call)),
      { authorize: ({ caller }) => assertPublisher(prisma, caller) },
    ),

    handle(approvalRoutes.listApis, async ({ caller, query }) => {
      const { access, teamId, slug } = query;
      const managed = query.view === 'manage' ? await apisManagedBy(prisma, caller) : undefined;
      const where = {
        deletedAt: null,
        access,
        teamId,
        slug,
        ...managed,
        searchEntry: matchingWords(query.q),
      };
      const { rows, nextCursor } = await pageNewestFirst(query, (page) =>
        prisma.api.findMany({
          ...page,
          where: { ...page.where, ...where },
          omit: withoutSecrets,
          include: { team: { select: { name: true } }, document: { select: { apiId: true } } },
        }),
      );
      const accounts = await findAccounts(
        peers,
        rows.flatMap((row) => row.ownerIds),
      );
      return { apis: rows.map((row) => toApiSummary(row, caller, accounts)), nextCursor };
    }),

    handle(approvalRoutes.getApi, ({ caller, params }) => readApi(context, caller, params.id)),

    handle(approvalRoutes.updateApi, async (call) => {
      await updateApi(context, call);
      return readApi(context, call.caller, call.params.id);
    }),

    handle(approvalRoutes.deleteApi, async (call) => {
      await commitChange(context, call, (change) => deleteApi(change, call.caller, call.params.id));
      return { id: call.params.id, deleted: true as const };
    }),

    handle(approvalRoutes.previewOpenapi, async ({ caller, body }) => {
      await assertPublisher(prisma, caller);
      return previewOpenapi(await readOpenapi(body.openapi));
    }),
  ];
}
