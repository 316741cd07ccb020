import type { Language } from '@sluice/contracts/core';
import { approvalRoutes, notificationValuesSchema, type AccountNotification } from '@sluice/contracts/public';
import { pageNewestFirst } from '@sluice/database';
import { handle, type RouteHandler } from '@sluice/service-kit';
import type { ApprovalContext } from '../context.ts';
import type { Notification } from '../generated/client.ts';
import { kindOf } from './stored-kind.ts';
import { wordNotification } from './wording.ts';

function toNotification(row: Notification, language: Language): AccountNotification {
  const kind = kindOf(row);
  const values = notificationValuesSchema.parse(row.values);
  return {
    id: row.id,
    kind,
    values,
    message: wordNotification(kind, values)[language],
    read: row.readAt !== null,
    createdAt: row.createdAt.toISOString(),
  };
}

export function notificationRoutes({ prisma, clock }: ApprovalContext): RouteHandler[] {
  const countUnread = (accountId: string): Promise<number> =>
    prisma.notification.count({ where: { accountId, readAt: null } });

  return [
    handle(approvalRoutes.listNotifications, async ({ caller: { accountId }, query, language }) => {
      const readAt = query.unread === undefined ? undefined : query.unread ? null : { not: null };
      const { rows, nextCursor } = await pageNewestFirst(query, (page) =>
        prisma.notification.findMany({ ...page, where: { ...page.where, accountId, readAt } }),
      );
      const notifications = rows.map((row) => toNotification(row, language));
      return { notifications, unreadCount: await countUnread(accountId), nextCursor };
    }),

    handle(approvalRoutes.readNotifications, async ({ caller: { accountId }, body: { ids } }) => {
      await prisma.notification.updateMany({
        where: { accountId, readAt: null, id: ids && { in: ids } },
        data: { readAt: clock.now() },
      });
      return { unreadCount: await countUnread(accountId) };
    }),
  ];
}
