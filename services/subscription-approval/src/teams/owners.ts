import { isAdmin, type Caller } from '@sluice/contracts/core';
import { accountChanged } from '@sluice/contracts/events';
import { consume, type Consumer } from '@sluice/messaging';
import { invalidField, type Peers } from '@sluice/service-kit';
import { storeChange, type Change } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { findNonAdmins } from '../gateway/directory.ts';
import type { Prisma, Team } from '../generated/client.ts';
import { lockTeams } from '../locks.ts';

// An owner approves access, and can aim an upstream at the team's private ranges. So an owner of a team's API is
// in that team, or is an admin.

export async function assertOwnersBelong(
  peers: Peers,
  caller: Caller,
  ownerIds: string[],
  team: Team | null,
): Promise<void> {
  if (!team) return;
  const allowedIds = isAdmin(caller) ? [...team.memberIds, caller.accountId] : team.memberIds;
  const outsiders = await findNonAdmins(
    peers,
    ownerIds.filter((id) => !allowedIds.includes(id)),
  );
  if (outsiders.length === 0) return;
  const named = outsiders.map(({ id, name }) => `${name} (${id})`).join(', ');
  throw invalidField('ownerIds', {
    en: `an owner must be an admin or in the team “${team.name}”, unlike ${named}`,
    zh: `负责人必须是管理员或团队「${team.name}」的成员，以下账号不是：${named}`,
  });
}

/** Call it with the teams locked alone. The gateway knows nothing of owners, so it is not told. */
export async function dropOwners(
  change: Change,
  accountIds: string[],
  of: Prisma.ApiWhereInput,
): Promise<void> {
  const owned = await change.tx.api.findMany({
    where: { ...of, deletedAt: null, ownerIds: { hasSome: accountIds } },
    select: { id: true },
  });
  await change.tx.$executeRaw`
    UPDATE apis SET version = version + 1, updated_at = ${change.now},
      owner_ids = ARRAY(SELECT id FROM unnest(owner_ids) AS id WHERE id <> ALL (${accountIds}::text[]))
    WHERE id = ANY (${owned.map(({ id }) => id)}::text[])`;
}

/** An admin who is demoted stops owning the APIs of teams that they are not in. */
export function demotedOwners(context: ApprovalContext): Consumer {
  return consume(accountChanged, async (events) => {
    for (const { data, requestId } of events) {
      const { accountId, role, version } = data;
      if (role === 'admin' || version === 1) continue;
      const ofOtherTeams = { team: { is: { NOT: { memberIds: { has: accountId } } } } };
      const where = { ...ofOtherTeams, deletedAt: null, ownerIds: { has: accountId } };
      if ((await context.prisma.api.count({ where })) === 0) continue;
      // The event may be old, and the account an admin again.
      if ((await findNonAdmins(context.peers, [accountId])).length === 0) continue;
      await storeChange(context, { requestId }, async (change) => {
        await lockTeams(change, 'alone');
        await dropOwners(change, [accountId], ofOtherTeams);
        await change.audit('api_owner.removed', accountId, { reason: 'not an admin, and not in the team' });
      });
    }
  });
}
