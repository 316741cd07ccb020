import type { ServerResponse } from 'node:http';
import type { Caller } from '@sluice/contracts/core';
import {
  apiAccessSchema,
  visibilitySchema,
  type ApiSummary,
  type PublishedApi,
} from '@sluice/contracts/public';
import { answered, ApiError, sendJsonText } from '@sluice/service-kit';
import { isOwner } from '../access/permissions.ts';
import { apisSeenBy } from '../access/visibility.ts';
import type { ApprovalContext } from '../context.ts';
import { readDeprecation } from '../deprecation/stored-deprecation.ts';
import { contactOf, findAccounts, findDisabledIds } from '../gateway/directory.ts';
import type { Api, Prisma } from '../generated/client.ts';
import { readPlans } from '../plans/stored-plans.ts';
import { readAddressing, readCallSettings } from './call-settings.ts';
import { environmentsOf, readUpstreams } from './stored-upstreams.ts';
import { describeUpstreams } from './upstreams.ts';

/** A list has no use for these, and they can be large. */
export const withoutSecrets = {
  sealedSecretHeaders: true,
  separateSecretHeaders: true,
  upstreamSettings: true,
  upstreamHeaders: true,
  responseHeaders: true,
  plans: true,
  shadowedOperations: true,
} as const;

type Row = Omit<Api, keyof typeof withoutSecrets>;

/** Prisma makes a query also for no ids. */
async function findByIds<Found>(
  ids: string[],
  find: (id: { in: string[] }) => Promise<Found[]>,
): Promise<Found[]> {
  return ids.length === 0 ? [] : find({ in: ids });
}

/** Looks up what a whole page names, and gives each row as this reader may see it. */
export async function apiPresenter(
  { prisma, peers }: ApprovalContext,
  caller: Caller | undefined,
  rows: readonly Row[],
): Promise<(row: Row) => ApiSummary> {
  const withPeople = caller ? rows : [];
  const [accounts, teams, documents, seenSuccessors] = await Promise.all([
    findAccounts(
      peers,
      withPeople.flatMap((row) => row.ownerIds),
    ),
    findByIds(
      withPeople.flatMap((row) => row.teamId ?? []),
      (id) => prisma.team.findMany({ where: { id }, select: { id: true, name: true } }),
    ),
    findByIds(
      rows.map((row) => row.id),
      (apiId) => prisma.apiDocument.findMany({ where: { apiId }, select: { apiId: true } }),
    ),
    findByIds(
      rows.flatMap((row) => readDeprecation(row)?.successorId ?? []),
      (id) => prisma.api.findMany({ where: { id, ...apisSeenBy(caller) }, select: { id: true } }),
    ),
  ]);

  return (row) => {
    const isOwn = caller !== undefined && isOwner(caller, row);
    const deprecation = readDeprecation(row);
    // An owner's next edit sends back what it read, and must not drop the successor.
    const showsSuccessor = isOwn || seenSuccessors.some(({ id }) => id === deprecation?.successorId);
    const { teamId, ownerIds } = caller ? row : { teamId: null, ownerIds: [] };
    return {
      id: row.id,
      version: row.version,
      slug: row.slug,
      name: row.name,
      description: row.description,
      access: apiAccessSchema.parse(row.access),
      visibility: visibilitySchema.parse(row.visibility),
      deprecation: deprecation && !showsSuccessor ? { ...deprecation, successorId: null } : deprecation,
      ...readAddressing(row),
      environments: environmentsOf(row),
      teamId,
      teamName: teams.find(({ id }) => id === teamId)?.name ?? null,
      ownerIds,
      owners: ownerIds.map((id) => ({ id, name: contactOf(accounts, id).name })),
      hasOpenapi: documents.some(({ apiId }) => apiId === row.id),
      managedBy: caller ? row.managedBy : null,
      actions: isOwn ? ['update', 'delete'] : [],
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    };
  };
}

/** The document goes out as the text that is stored: anyone may ask for it, and parsing it would hold up the rest. */
export async function sendApi(
  context: ApprovalContext,
  { caller, response }: { caller: Caller | undefined; response: ServerResponse },
  where: Prisma.ApiWhereInput,
): Promise<typeof answered> {
  const row = await context.prisma.api.findFirst({ where: { ...where, deletedAt: null } });
  if (!row) throw new ApiError('not_found');
  const settings = readCallSettings(row);
  const fields: Omit<PublishedApi, 'openapi'> = {
    ...(await apiPresenter(context, caller, [row]))(row),
    plans: readPlans(row).filter(({ closed }) => caller !== undefined || !closed),
    timeoutMs: row.timeoutMs,
    corsOrigins: caller ? row.corsOrigins : [],
    httpsOnly: settings.httpsOnly,
    addressLimits: settings.addressLimits,
    ...(caller &&
      isOwner(caller, row) && {
        ...describeUpstreams(readUpstreams(row)),
        allowedCidrs: settings.allowedCidrs,
        deniedCidrs: settings.deniedCidrs,
        callerHeaders: settings.callerHeaders,
        responseHeaders: settings.responseHeaders,
        corsCredentials: settings.corsCredentials,
        corsMethods: settings.corsMethods,
        corsHeaders: settings.corsHeaders,
        disabledOwnerIds: await findDisabledIds(context.peers, row.ownerIds),
      }),
  };
  const openapi = fields.hasOpenapi ? await context.readDocument(row) : 'null';
  sendJsonText(
    response,
    response.statusCode,
    `${JSON.stringify(fields).slice(0, -1)},"openapi":`,
    openapi,
    '}',
  );
  return answered;
}
