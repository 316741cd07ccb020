import type { Clock } from '@sluice/service-kit';
import axios, { type AxiosRequestConfig } from 'axios';
import type { Counter } from 'prom-client';
import { createAccountShares } from './account-shares.ts';
import { bodySchema, type Answer } from './answer.ts';
import { GitHubError, TokenRefusedError } from './github-error.ts';
import {
  graphqlRequestOf,
  policyRefusalOf,
  readLookup,
  type Lookup,
  type Question,
} from './graphql-lookup.ts';
import { createRateLimits, type Api } from './rate-limits.ts';
import { restRepoSchema, type RepoFacts, type RepoReference } from './repo-facts.ts';

/** Both reject with a `GitHubError` when GitHub as a whole cannot be asked. */
export interface GitHub {
  /** Follows renames, and spends the account's share. Undefined for a repository that is missing, blocked or private. */
  getRepo(fullName: string, accountId: string): Promise<RepoFacts | undefined>;
  /** One request for all, and another for those of which a field was refused. */
  lookUp<Repo extends RepoReference>(repos: Repo[], signal: AbortSignal): Promise<Lookup<Repo>[]>;
}

export interface GitHubOptions {
  token: string;
  apiUrl: string;
  clock: Clock;
  requests: Counter<'api' | 'outcome'>;
}

const timeoutsMs = { rest: 8000, graphql: 30_000 };

function unexpected({ status, body }: Answer): GitHubError {
  if (status === 401) return new GitHubError('GitHub refuses GITHUB_TOKEN.');
  return new GitHubError(
    `GitHub answered ${status}: ${body.message ?? body.errors?.[0]?.message ?? 'an unexpected body'}`,
  );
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

  async function ask<Repo extends RepoReference>(
    questions: Question<Repo>[],
    signal: AbortSignal,
  ): Promise<Lookup<Repo>[]> {
    const answer = await send(
      'graphql',
      { method: 'POST', url: graphqlUrl, data: graphqlRequestOf(questions) },
      signal,
    );
    // 502 and 504 are how GitHub ends a query that took too long.
    if (![200, 502, 504].includes(answer.status) && policyRefusalOf(answer) === undefined)
      throw unexpected(answer);
    const read = questions.map((question, index) =>
      readLookup(question, `r${index}`, answer, questions.length),
    );
    const lookups = read.filter((one) => 'outcome' in one);
    const again = read.filter((one) => 'withheld' in one);
    return again.length === 0 ? lookups : [...lookups, ...(await ask(again, signal))];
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
      if (status === 403 && body.message !== undefined) throw new TokenRefusedError(body.message);
      const facts = status === 200 ? restRepoSchema.safeParse(body).data : undefined;
      if (!facts) throw unexpected(answer);
      return facts.isPrivate ? undefined : facts;
    },

    lookUp: (repos, signal) =>
      ask(
        repos.map((repo) => ({ repo, withheld: new Map() })),
        signal,
      ),
  };
}
