import type { Caller } from '@sluice/contracts/core';
import type { NotificationValues } from '@sluice/contracts/public';
import { partyValues, withApi } from '../access/parties.ts';
import { visibleTo } from '../access/permissions.ts';
import type { Prisma } from '../generated/client.ts';

export type RequestRow = Prisma.AccessRequestGetPayload<{ include: typeof withApi }>;

export async function findRequest(
  prisma: Prisma.TransactionClient,
  caller: Caller,
  id: string,
): Promise<RequestRow> {
  return visibleTo(
    prisma,
    caller,
    await prisma.accessRequest.findUnique({ where: { id }, include: withApi }),
  );
}

export function requestValues(row: RequestRow): NotificationValues {
  return {
    ...partyValues(row),
    requestId: row.id,
    subscriptionId: row.subscriptionId ?? undefined,
    comment: row.comment ?? undefined,
  };
}
