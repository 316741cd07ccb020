import { isDeepStrictEqual } from 'node:util';
import type { approvalRoutes } from '@sluice/contracts/public';
import { ApiError, type Call } from '@sluice/service-kit';
import { commitChange, type Change } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { assertAccountsExist } from '../gateway/directory.ts';
import { toApiState } from '../gateway/states.ts';
import type { Team } from '../generated/client.ts';
import { lockTeams } from '../locks.ts';

export async function lockTeam(change: Change, id: string): Promise<Team> {
  await lockTeams(change, 'alone');
  const team = await change.tx.team.findUnique({ where: { id } });
  if (!team) throw new ApiError('not_found');
  return team;
}

// Otherwise someone who has left could still approve access, and aim upstreams at the team's private ranges.
async function dropOwners({ tx }: Change, teamId: string, leaverIds: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE apis SET owner_ids = ARRAY(SELECT id FROM unnest(owner_ids) AS id WHERE id <> ALL (${leaverIds}::text[]))
    WHERE team_id = ${teamId} AND owner_ids && ${leaverIds}::text[]`;
}

async function reissueGuardedApis(change: Change, team: Team): Promise<void> {
  const apis = await change.tx.api.updateManyAndReturn({
    where: { teamId: team.id, deletedAt: null, upstreams: { array_contains: [{ guarded: true }] } },
    data: { version: { increment: 1 } },
  });
  for (const api of apis) change.apis.set(api.id, toApiState(api, team));
}

export async function updateTeam(
  context: ApprovalContext,
  call: Call<typeof approvalRoutes.updateTeam>,
): Promise<Team> {
  const { params, body } = call;
  await assertAccountsExist(context.peers, 'memberIds', body.memberIds);
  return commitChange(context, call, async (change) => {
    const before = await lockTeam(change, params.id);
    const team = await change.tx.team.update({ where: { id: before.id }, data: body });
    const leaverIds = before.memberIds.filter((id) => !team.memberIds.includes(id));
    if (leaverIds.length > 0) await dropOwners(change, team.id, leaverIds);
    if (!isDeepStrictEqual(before.upstreamCidrs, team.upstreamCidrs)) await reissueGuardedApis(change, team);
    await change.audit('team.updated', team.id, body);
    return team;
  });
}
