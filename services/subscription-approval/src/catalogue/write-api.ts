import { isAdmin, type Caller, type ParsedPart } from '@sluice/contracts/core';
import type { approvalRoutes } from '@sluice/contracts/public';
import { isUniqueViolation } from '@sluice/database';
import { ApiError, assertVersion, invalidField, newId, type Call } from '@sluice/service-kit';
import { assertPublisher, isOwner } from '../access/permissions.ts';
import { commitChange, type Change } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { assertAccountsExist } from '../gateway/directory.ts';
import { toApiState } from '../gateway/states.ts';
import type { Api, Team } from '../generated/client.ts';
import { lockApi, lockTeams } from '../locks.ts';
import { assertOwnersBelong } from '../teams/owners.ts';
import { removeServers } from './openapi-servers.ts';
import { readOpenapi } from './read-openapi.ts';
import { searchEntryOf } from './search.ts';
import { readUpstreams, toUpstreamColumns } from './stored-upstreams.ts';
import { describeUpstreams, editUpstreams } from './upstreams.ts';

type Body = ParsedPart<typeof approvalRoutes.updateApi, 'body'>;

const defaultTimeoutMs = 30_000;

function refuseTakenSlug(error: unknown): never {
  throw isUniqueViolation(error) ? new ApiError('slug_taken') : error;
}

/** Undefined leaves the stored document as it is, and null removes it. */
async function documentJsonOf(
  { prisma }: ApprovalContext,
  caller: Caller,
  { openapi }: Body,
): Promise<string | null | undefined> {
  if (openapi === undefined) return undefined;
  if (openapi === null || openapi === '') return null;
  await assertPublisher(prisma, caller);
  const document = await readOpenapi(openapi);
  removeServers(document);
  return JSON.stringify(document);
}

async function saveDocument({ tx }: Change, apiId: string, json: string | null | undefined): Promise<void> {
  if (json !== undefined) await tx.apiDocument.deleteMany({ where: { apiId } });
  if (typeof json === 'string') await tx.apiDocument.createMany({ data: { apiId, json } });
}

/** The team, if the caller may put an API in it, or edit one there. */
async function teamToPublishIn({ tx }: Change, caller: Caller, teamId: string | null): Promise<Team | null> {
  const team = teamId === null ? null : await tx.team.findUnique({ where: { id: teamId } });
  if (isAdmin(caller)) {
    if (teamId !== null && !team)
      throw invalidField('teamId', { en: 'there is no such team', zh: '该团队不存在' });
  } else if (teamId !== null && !team?.memberIds.includes(caller.accountId)) {
    throw new ApiError('forbidden', {
      detail: {
        en: 'you can publish only in a team that you belong to',
        zh: '只能在自己所属的团队中发布接口',
      },
    });
  }
  return team;
}

function assertNamesTeam(caller: Caller, teamId: string | null): void {
  if (teamId === null && !isAdmin(caller))
    throw invalidField('teamId', { en: 'must name one of your teams', zh: '须指定你所属的一个团队' });
}

function auditedFields(
  { upstreams, secretHeaders, openapi, version: _version, ...plain }: Body,
  api: Api,
): Record<string, unknown> {
  return {
    ...plain,
    ...((secretHeaders !== undefined || upstreams) && describeUpstreams(readUpstreams(api))),
    ...(openapi !== undefined && { hasOpenapi: Boolean(openapi) }),
  };
}

export async function lockOwnApi(change: Change, caller: Caller, id: string): Promise<Api> {
  await lockTeams(change, 'shared');
  await lockApi(change, id);
  const api = await change.tx.api.findFirst({ where: { id, deletedAt: null } });
  if (!api) throw new ApiError('not_found');
  if (!isOwner(caller, api)) throw new ApiError('forbidden');
  return api;
}

/** Gives the new API's id. */
export async function createApi(
  context: ApprovalContext,
  call: Call<typeof approvalRoutes.createApi>,
): Promise<string> {
  const { caller, body } = call;
  const { slug, name, access, description = '', teamId = null, ownerIds = [caller.accountId] } = body;
  const documentJson = await documentJsonOf(context, caller, body);
  await assertAccountsExist(context.peers, 'ownerIds', body.ownerIds);
  return commitChange(context, call, async (change) => {
    await lockTeams(change, 'shared');
    assertNamesTeam(caller, teamId);
    const team = await teamToPublishIn(change, caller, teamId);
    await assertOwnersBelong(context.peers, caller, ownerIds, team);
    const data = {
      id: newId('api'),
      version: 1,
      slug,
      name,
      description,
      searchEntry: { create: searchEntryOf({ slug, name, description }) },
      access,
      teamId,
      ownerIds,
      ...toUpstreamColumns(editUpstreams([], body, isAdmin(caller), context.secrets)),
      timeoutMs: body.timeoutMs ?? defaultTimeoutMs,
      corsOrigins: body.corsOrigins ?? [],
      createdAt: change.now,
      updatedAt: change.now,
    };
    const api = await change.tx.api.create({ data }).catch(refuseTakenSlug);
    await saveDocument(change, api.id, documentJson);
    change.apis.set(api.id, toApiState(api, team));
    await change.audit('api.created', api.id, auditedFields(body, api));
    return api.id;
  });
}

export async function updateApi(
  context: ApprovalContext,
  call: Call<typeof approvalRoutes.updateApi>,
): Promise<void> {
  const { caller, body } = call;
  const documentJson = await documentJsonOf(context, caller, body);
  await assertAccountsExist(context.peers, 'ownerIds', body.ownerIds);
  await commitChange(context, call, async (change) => {
    const before = await lockOwnApi(change, caller, call.params.id);
    const { upstreams, secretHeaders, version, openapi: _openapi, ...plain } = body;
    assertVersion(version, before.version);
    const after = { ...before, ...plain };
    if (after.teamId !== before.teamId) {
      assertNamesTeam(caller, after.teamId);
      await teamToPublishIn(change, caller, before.teamId);
    }
    const team = await teamToPublishIn(change, caller, after.teamId);
    await assertOwnersBelong(context.peers, caller, after.ownerIds, team);
    const reworded = (plain.name ?? plain.slug ?? plain.description) !== undefined;
    const data = {
      ...plain,
      version: before.version + 1,
      ...(reworded && { searchEntry: { update: searchEntryOf(after) } }),
      ...toUpstreamColumns(
        editUpstreams(readUpstreams(before), { upstreams, secretHeaders }, isAdmin(caller), context.secrets),
      ),
      updatedAt: change.now,
    };
    const api = await change.tx.api.update({ where: { id: before.id }, data }).catch(refuseTakenSlug);
    await saveDocument(change, api.id, documentJson);
    change.apis.set(api.id, toApiState(api, team));
    await change.audit('api.updated', api.id, auditedFields(body, api));
  });
}
