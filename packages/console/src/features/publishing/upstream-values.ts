import type { InputOf } from '@sluice/client';
import type { PublishedApi } from '@sluice/contracts/public';
import type { FormErrors } from '@mantine/form';
import { findRepeatedNames, fromPairs, type Pair } from '../../forms/pairs-input.tsx';

/** An environment: its name, and its URL as the value. */
export interface UpstreamValues extends Pair {
  /** Null keeps those that are stored. */
  secretHeaders: Pair[] | null;
  /** Its name then stays as it is, since another name would be another environment, without its secret headers. */
  hasStoredHeaders: boolean;
}

export const newUpstream: UpstreamValues = {
  name: '',
  value: '',
  secretHeaders: null,
  hasStoredHeaders: false,
};

export function storedHeaderNames(api: Partial<PublishedApi> | undefined, environment: string): string[] {
  return api?.upstreamSettings?.[environment.trim()]?.secretHeaderNames ?? [];
}

/** Production comes first. */
export function upstreamValuesOf(api: Partial<PublishedApi>): UpstreamValues[] {
  return Object.entries({ production: '', ...api.upstreams })
    .map(([name, value]) => ({
      ...newUpstream,
      name,
      value,
      hasStoredHeaders: storedHeaderNames(api, name).length > 0,
    }))
    .toSorted((left, right) => Number(right.name === 'production') - Number(left.name === 'production'));
}

export function upstreamsBodyOf(
  rows: UpstreamValues[],
): Pick<InputOf<'createApi'>['body'], 'upstreams' | 'secretHeaders'> {
  const upstreams = rows.map(({ name, value, secretHeaders }, row) => {
    const url = value.trim();
    return [name.trim(), row > 0 && secretHeaders ? { url, secretHeaders: fromPairs(secretHeaders) } : url];
  });
  const ofProduction = rows[0]?.secretHeaders;
  return {
    upstreams: Object.fromEntries(upstreams),
    secretHeaders: ofProduction ? fromPairs(ofProduction) : undefined,
  };
}

export const headersField = (row: number): string => `upstreams.${row}.secretHeaders`;

function keepsHeadersAtNewOrigin(
  { name, value, secretHeaders }: UpstreamValues,
  stored?: PublishedApi,
): boolean {
  const before = stored?.upstreams?.[name.trim()];
  if (!before || secretHeaders || storedHeaderNames(stored, name).length === 0) return false;
  return URL.canParse(value) && new URL(value).origin !== new URL(before).origin;
}

export function findUpstreamFaults(
  rows: UpstreamValues[],
  stored: PublishedApi | undefined,
  text: { repeated: string; originChanged: string },
): FormErrors {
  const errors = findRepeatedNames('upstreams', rows, text.repeated);
  for (const [row, upstream] of rows.entries()) {
    errors[`upstreams.${row}.value`] = keepsHeadersAtNewOrigin(upstream, stored) && text.originChanged;
    Object.assign(errors, findRepeatedNames(headersField(row), upstream.secretHeaders ?? [], text.repeated));
  }
  return errors;
}

/** The server names an environment or a header by its name, and the form by its row. */
export function blameUpstreams(rows: UpstreamValues[]): Record<string, string> {
  return Object.fromEntries(
    rows.flatMap(({ name, secretHeaders }, row) => {
      const path = `upstreams.${name.trim()}`;
      const headersPath = row === 0 ? 'secretHeaders' : `${path}.secretHeaders`;
      const headers = (secretHeaders ?? []).map((header, index) => [
        `${headersPath}.${header.name.trim()}`,
        `${headersField(row)}.${index}.value`,
      ]);
      return [[path, `upstreams.${row}.value`], ...headers];
    }),
  );
}
