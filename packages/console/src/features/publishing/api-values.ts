import type { InputOf } from '@sluice/client';
import type { ApiAccess, PublishedApi } from '@sluice/contracts/public';
import type { Count } from '../../forms/count-input.tsx';
import { fromPairs, toPairs, type Pair } from '../../forms/pairs-input.tsx';

export type ApiValues = {
  name: string;
  slug: string;
  description: string;
  access: ApiAccess;
  teamId: string;
  ownerIds: string[];
  upstreams: Pair[];
  keepHeaders: boolean;
  secretHeaders: Pair[];
  timeoutMs: Count;
  corsOrigins: string[];
  /** A new document's text; null to remove the stored one, and undefined to keep it. */
  openapi: string | null | undefined;
};

export function valuesOf(api: Partial<PublishedApi>): ApiValues {
  return {
    name: api.name ?? '',
    slug: api.slug ?? '',
    description: api.description ?? '',
    access: api.access ?? 'approval',
    teamId: api.teamId ?? '',
    ownerIds: api.ownerIds ?? [],
    upstreams: toPairs({ production: '', ...api.upstreams }).toSorted(
      (left, right) => Number(right.name === 'production') - Number(left.name === 'production'),
    ),
    keepHeaders: Boolean(api.secretHeaderNames?.length),
    secretHeaders: [],
    timeoutMs: api.timeoutMs ?? 30_000,
    corsOrigins: api.corsOrigins ?? [],
    openapi: undefined,
  };
}

export function bodyOf({ keepHeaders, ...values }: ApiValues): InputOf<'createApi'>['body'] {
  return {
    ...values,
    teamId: values.teamId || null,
    upstreams: fromPairs(values.upstreams),
    secretHeaders: keepHeaders ? undefined : fromPairs(values.secretHeaders),
    timeoutMs: Number(values.timeoutMs),
  };
}
