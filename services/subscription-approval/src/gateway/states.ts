import type { ApiState, GrantState } from '@sluice/contracts/events';
import { accessStatusSchema, apiAccessSchema } from '@sluice/contracts/public';
import { readUpstreams } from '../catalogue/upstreams.ts';
import type { AccessSubscription, Api } from '../generated/client.ts';
import { fromStoredDate } from '../stored-date.ts';

export function toApiState(api: Api, team: { upstreamCidrs: string[] } | null): ApiState {
  return {
    id: api.id,
    version: api.version,
    deleted: api.deletedAt !== null,
    slug: api.slug,
    name: api.name,
    access: apiAccessSchema.parse(api.access),
    upstreams: Object.fromEntries(
      readUpstreams(api).map(({ environment, url, guarded }) => [
        environment,
        { url, allowedCidrs: guarded ? (team?.upstreamCidrs ?? []) : null },
      ]),
    ),
    timeoutMs: api.timeoutMs,
    sealedSecretHeaders: api.sealedSecretHeaders,
    corsOrigins: api.corsOrigins,
  };
}

export function toGrantState(subscription: AccessSubscription): GrantState {
  const { id, version, apiId, keyId, accountId, dailyQuota, countEpoch } = subscription;
  return {
    id,
    version,
    apiId,
    keyId,
    accountId,
    status: accessStatusSchema.parse(subscription.status),
    startDate: fromStoredDate(subscription.startDate),
    endDate: fromStoredDate(subscription.endDate),
    dailyQuota,
    countEpoch,
  };
}
