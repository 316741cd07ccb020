import type { Clock } from '@sluice/service-kit';
import axios, { type AxiosRequestConfig } from 'axios';
import type { Counter } from 'prom-client';
import { z } from 'zod';
import { createAccountShares } from './account-shares.ts';
import { GitHubError } from './github-error.ts';
import { createRateLimits, type Api } from './rate-limits.ts';
import {
  graphqlRepoFragment,
  graphqlRepoSchema,
  restRepoSchema,
  type RepoFacts,
  type RepoReference,
} from './repo-facts.ts';

/** `unavailable` is deleted, blocked or private. `failed` may succeed in a smaller request. */
export type Lookup<Repo> =
  | { repo: Repo; outcome: 'found'; facts: RepoFacts }
  | { repo: Repo; outcome: 'unavailable' | 'failed'; reason: string };

/** Both reject with a `GitHubError` when GitHub as a whole cannot be asked. */
export interface GitHub {
  /** Follows renames, and spends the account's share. Undefined for a repository that is missing, blocked or private. */
  getRepo(fullName: string, accountId: string): Promise<RepoFacts | undefined>;
  /** One request for all. */
  lookUp<Repo extends RepoReference>(repos: Repo[], signal: AbortSignal): Promise<Lookup<Repo>[]>;
}

export interface GitHubOptions {
  token: string;
  apiUrl: string;
  clock: Clock;
  requests: Counter<'api' | 'outcome'>;
}

const timeoutsMs = { rest: 8000, graphql: 30_000 };

const complaint = z
  .string()
  .transform((text) => text.replaceAll('\0', '').slice(0, 300).toWellFormed())
  .optional();

const bodySchema = z.looseObject({
  message: complaint,
  block: z.unknown().optional(),
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(z.object({ type: complaint, message: complaint, path: z.array(z.unknown()).optional() }))
    .optional(),
});

type Answer = { status: number; body: z.infer<typeof bodySchema> };

function unexpected({ status, body }: Answer): GitHubError {
  if (status === 401) return new GitHubError('GitHub refuses GITHUB_TOKEN.');
  return new GitHubError(
    `GitHub answered ${status}: ${body.message ?? body.errors?.[0]?.message ?? 'an unexpected body'}`,
  );
}

function graphqlRequestOf(repos: RepoReference[]): {
  query: string;
  variables: Record<string, string | undefined>;
} {
  const parts = repos.map(({ fullName, nodeId }, index) => {
    if (nodeId !== null) {
      return {
        declared: `$id${index}: ID!`,
        field: `node(id: $id${index})`,
        values: [[`id${index}`, nodeId]],
      };
    }
    const [owner, name] = fullName.split('/');
    return {
      declared: `$owner${index}: String!, $name${index}: String!`,
      field: `repository(owner: $owner${index}, name: $name${index})`,
      values: [
        [`owner${index}`, owner],
        [`name${index}`, name],
      ],
    };
  });
  const fields = parts.map(({ field }, index) => `r${index}: ${field} { ...facts }`);
  return {
    query: `query (${parts.map(({ declared }) => declared).join(', ')}) { ${fields.join(' ')} } ${graphqlRepoFragment}`,
    variables: Object.fromEntries(parts.flatMap(({ values }) => values)),
  };
}

function lookupOf<Repo>(repo: Repo, alias: string, { body }: Answer): Lookup<Repo> {
  const facts = graphqlRepoSchema.safeParse(body.data?.[alias]).data;
  if (facts?.isPrivate) return { repo, outcome: 'unavailable', reason: 'The repository is private.' };
  if (facts) return { repo, outcome: 'found', facts };
  const own = body.errors?.find(({ path }) => path?.[0] === alias);
  const reason = (own ?? body.errors?.[0])?.message ?? body.message ?? 'GitHub gave no usable answer.';
  return {
    repo,
    outcome: own?.type === 'NOT_FOUND' || own?.type === 'FORBIDDEN' ? 'unavailable' : 'failed',
    reason,
  };
}

export function createGitHub({ token, apiUrl, clock, requests }: GitHubOptions): GitHub {
  const limits = createRateLimits(clock);
  const shares = createAccountShares(clock);
  const { origin, hostname } = new URL(apiUrl);
  // GitHub Enterprise Server has REST under /api/v3 and GraphQL at /api/graphql.
  const graphqlUrl = `${apiUrl.replace(/\/v3$/, '')}/graphql`;
  const client = axios.create({
    headers: {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${token}`,
      'user-agent': 'Sluice',
      'x-github-api-version': '2022-11-28',
    },
    validateStatus: null,
    maxContentLength: 8 * 1024 * 1024,
    // GitHub may be reached through the environment's proxy, but a server on this machine never is.
    proxy: /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname) ? false : undefined,
    maxRedirects: 3,
    beforeRedirect({ href }) {
      if (new URL(String(href)).origin !== origin) throw new Error('it redirects to another host');
    },
  });

  async function send(api: Api, config: AxiosRequestConfig, stop?: AbortSignal): Promise<Answer> {
    limits.assertOpen(api);
    const deadline = AbortSignal.timeout(timeoutsMs[api]);
    const response = await client
      .request({ ...config, signal: stop ? AbortSignal.any([stop, deadline]) : deadline })
      .catch((error: unknown) => {
        requests.inc({ api, outcome: 'unreachable' });
        throw new GitHubError(
          `GitHub cannot be reached: ${deadline.aborted ? 'no answer in time' : String(error)}`,
        );
      });
    const { status, headers } = response;
    const body = bodySchema.safeParse(response.data).data ?? {};
    // An error with a path concerns one repository, and may quote a name that its submitter chose.
    const general =
      body.errors?.flatMap(({ type, message, path }) => (path ? [type] : [type, message])) ?? [];
    const isLimited = limits.observe(api, {
      status,
      header: (name) => (typeof headers[name] === 'string' ? headers[name] : undefined),
      complaints: [body.message, ...general].filter((text) => text !== undefined),
    });
    if (api === 'rest')
      shares.observe(Number(headers['x-ratelimit-remaining']), Number(headers['x-ratelimit-reset']) * 1000);
    requests.inc({ api, outcome: isLimited ? 'limited' : status >= 500 ? 'failed' : 'answered' });
    if (isLimited) limits.assertOpen(api);
    return { status, body };
  }

  return {
    async getRepo(fullName, accountId) {
      // First, so that nothing is spent while GitHub cannot be asked at all.
      limits.assertOpen('rest');
      shares.spend(accountId);
      const answer = await send('rest', { url: `${apiUrl}/repos/${fullName}` });
      const { status, body } = answer;
      // A takedown is 451; a block for other reasons is 403 with the same body.
      if ([404, 410, 451].includes(status) || (status === 403 && body.block !== undefined)) return undefined;
      const facts = status === 200 ? restRepoSchema.safeParse(body).data : undefined;
      if (!facts) throw unexpected(answer);
      return facts.isPrivate ? undefined : facts;
    },

    async lookUp(repos, signal) {
      const answer = await send(
        'graphql',
        { method: 'POST', url: graphqlUrl, data: graphqlRequestOf(repos) },
        signal,
      );
      // 502 and 504 are how GitHub ends a query that took too long.
      if (![200, 502, 504].includes(answer.status)) throw unexpected(answer);
      return repos.map((repo, index) => lookupOf(repo, `r${index}`, answer));
    },
  };
}
