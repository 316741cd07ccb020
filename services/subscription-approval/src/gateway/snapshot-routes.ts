import { snapshotApis, snapshotGrants } from '@sluice/contracts/internal';
import { pageNewestFirst } from '@sluice/database';
import { handle, type RouteHandler } from '@sluice/service-kit';
import type { ApprovalContext } from '../context.ts';
import { toApiState, toGrantState } from './states.ts';

export function snapshotRoutes({ prisma }: ApprovalContext): RouteHandler[] {
  return [
    handle(snapshotApis, async ({ query }) => {
      // One moment for both tables: a newer version with its team's older ranges would never be corrected.
      const { rows, nextCursor } = await prisma.$transaction(
        (tx) =>
          pageNewestFirst(query, (page) =>
            tx.api.findMany({ ...page, include: { team: { select: { upstreamCidrs: true } } } }),
          ),
        { isolationLevel: 'RepeatableRead' },
      );
      return { apis: rows.map((api) => toApiState(api, api.team)), nextCursor };
    }),
    handle(snapshotGrants, async ({ query }) => {
      const page = await pageNewestFirst(query, (args) => prisma.accessSubscription.findMany(args));
      return { grants: page.rows.map(toGrantState), nextCursor: page.nextCursor };
    }),
  ];
}
