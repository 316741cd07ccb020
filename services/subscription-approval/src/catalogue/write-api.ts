import { isAdmin, type Caller, type ParsedPart } from '@sluice/contracts/core';
import type { approvalRoutes } from '@sluice/contracts/public';
import { isUniqueViolation } from '@sluice/database';
import { ApiError, invalidField, newId, type Call, type Secrets } from '@sluice/service-kit';
import { assertPublisher, isOwner, teamsOf } from '../access/permissions.ts';
import { commitChange, type Change } from '../change.ts';
import type { ApprovalContext } from '../context.ts';
import { assertAccountsExist } from '../gateway/directory.ts';
import { toApiState } from '../gateway/states.ts';
import type { Api } from '../generated/client.ts';
import { lockApi, lockTeams } from '../locks.ts';
import { removeServers } from './openapi-servers.ts';
import { readOpenapi } from './read-openapi.ts';
import { searchEntryOf } from './search.ts';
import { addsOrChangesOrigin, readUpstreams, writeUpstreams } from './upstreams.ts';

type Body = ParsedPart<typeof approvalRoutes.updateApi, 'body'>;

const defaultTimeoutMs = 30_000;
const withRanges = { team: { select: { upstreamCidrs: true } } } as const;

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

function sealHeaders(
  secrets: Secrets,
  headers: Body['secretHeaders'],
): Pick<Api, 'sealedSecretHeaders' | 'secretHeaderNames'> {
  const names = Object.keys(headers ?? {});
  return {
    secretHeaderNames: names,
    sealedSecretHeaders: names.length > 0 ? secrets.seal(JSON.stringify(headers)) : null,
  };
}

async function assertMayPublishIn({ tx }: Change, caller: Caller, teamId: string | null): Promise<void> {
  const allowed = (await tx.team.count({ where: { id: teamId ?? undefined, ...teamsOf(caller) } })) > 0;
  if (isAdmin(caller)) {
    if (teamId !== null && !allowed)
      throw invalidField('teamId', { en: 'there is no such team', zh: '该团队不存在' });
  } else if (!allowed) {
    throw new ApiError('forbidden', {
      detail: {
        en: 'you can publish only in a team that you belong to',
        zh: '只能在自己所属的团队中发布接口',
      },
    });
  } else if (teamId === null) {
    throw invalidField('teamId', { en: 'must name one of your teams', zh: '须指定你所属的一个团队' });
  }
}

function auditedFields({ secretHeaders, openapi, ...plain }: Body, api: Api): Record<string, unknown> {
  return {
    ...plain,
    ...((secretHeaders !== undefined || plain.upstreams) && { secretHeaderNames: api.secretHeaderNames }),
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
  const { slug, name, access, description = '', teamId = null } = body;
  const documentJson = await documentJsonOf(context, caller, body);
  await assertAccountsExist(context.peers, 'ownerIds', body.ownerIds);
  return commitChange(context, call, async (change) => {
    await lockTeams(change, 'shared');
    await assertMayPublishIn(change, caller, teamId);
    const data = {
      id: newId('api'),
      version: 1,
      slug,
      name,
      description,
      searchEntry: { create: searchEntryOf({ slug, name, description }) },
      access,
      teamId,
      ownerIds: body.ownerIds ?? [caller.accountId],
      upstreams: writeUpstreams([], body.upstreams, isAdmin(caller)),
      timeoutMs: body.timeoutMs ?? defaultTimeoutMs,
      ...sealHeaders(context.secrets, body.secretHeaders),
      corsOrigins: body.corsOrigins ?? [],
      createdAt: change.now,
      updatedAt: change.now,
    };
    const api = await change.tx.api.create({ data, include: withRanges }).catch(refuseTakenSlug);
    await saveDocument(change, api.id, documentJson);
    change.apis.set(api.id, toApiState(api, api.team));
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
    const { upstreams: urls, secretHeaders, openapi: _openapi, ...plain } = body;
    if (plain.teamId !== undefined && plain.teamId !== before.teamId)
      await assertMayPublishIn(change, caller, plain.teamId);
    const oldUpstreams = readUpstreams(before);
    const upstreams = urls ? writeUpstreams(oldUpstreams, urls, isAdmin(caller)) : oldUpstreams;
    const replacesHeaders = secretHeaders !== undefined || addsOrChangesOrigin(oldUpstreams, upstreams);
    const data = {
      ...plain,
      version: before.version + 1,
      searchEntry: { update: searchEntryOf({ ...before, ...plain }) },
      upstreams,
      ...(replacesHeaders && sealHeaders(context.secrets, secretHeaders)),
      updatedAt: change.now,
    };
    const api = await change.tx.api
      .update({ where: { id: before.id }, data, include: withRanges })
      .catch(refuseTakenSlug);
    await saveDocument(change, api.id, documentJson);
    change.apis.set(api.id, toApiState(api, api.team));
    await change.audit('api.updated', api.id, auditedFields(body, api));
  });
}
