import type { Prisma } from './generated/client.ts';

const maxUnreadPerActorAndApi = 50;

/**
 * Stores a change's notifications, and drops the oldest unread ones that the same account caused about the same API.
 * Otherwise applying and withdrawing, or freezing and unfreezing, would bury everything else that a reader is told.
 */
export async function storeNotifications(
  tx: Prisma.TransactionClient,
  notifications: Prisma.NotificationCreateManyInput[],
  actorId: string | undefined,
): Promise<void> {
  if (notifications.length === 0) return;
  await tx.notification.createMany({ data: notifications.map((one) => ({ ...one, actorId })) });
  if (actorId === undefined) return;
  // A row that someone else has locked is being dropped or read, and waiting for it could deadlock.
  await tx.$executeRaw`
    DELETE FROM notifications WHERE id IN (
      SELECT id FROM notifications WHERE id = ANY (ARRAY(
        SELECT surplus.id
        FROM (
          SELECT DISTINCT account_id, "values" ->> 'apiId' AS api_id FROM notifications
          WHERE id = ANY (${notifications.map(({ id }) => id)}::text[])
        ) AS added, LATERAL (
          SELECT id FROM notifications
          WHERE account_id = added.account_id AND actor_id = ${actorId} AND "values" ->> 'apiId' = added.api_id
            AND read_at IS NULL
          ORDER BY id DESC OFFSET ${maxUnreadPerActorAndApi}
        ) AS surplus))
      FOR UPDATE SKIP LOCKED)`;
}
