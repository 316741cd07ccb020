import type { Environment } from '@sluice/service-kit';
import { startReceiver, type Received } from '../receiver.ts';
import { answerGraphql } from './fake-graphql.ts';
import { createFakeRepos, type FakeRepos } from './fake-repos.ts';
import { answerRest, type FakeAnswer } from './fake-rest.ts';

type Api = 'rest' | 'graphql';

/** GitHub's two APIs on loopback, for synthetic repositories. */
export interface FakeGitHub extends FakeRepos {
  /** The settings that point the radar here. */
  env: Environment;
  requests: Received[];
  /** The primary limits. Nothing resets by itself: raise `remaining` again. */
  allowances: Record<Api, { remaining: number; resetSeconds: number }>;
  /** Refuses every request while it is set. Only GraphQL reports it with status 200. */
  secondaryLimit: { status: 200 | 403 | 429; retryAfterSeconds?: number } | undefined;
  /** A GraphQL query for more repositories gets partial results. */
  reposWithinResources: number;
  /** Runs before each request. An answer that it returns replaces the fake's. */
  intercept: ((received: Received) => FakeAnswer | void | Promise<FakeAnswer | void>) | undefined;
  close(): Promise<void>;
}

const token = 'synthetic-github-token';

function limitAnswer(api: Api, status: number, message: string): FakeAnswer {
  if (api === 'graphql' && status === 200)
    return { status, body: { errors: [{ type: 'RATE_LIMITED', message }] } };
  return { status: status === 200 ? 403 : status, body: { message } };
}

export async function startFakeGitHub(): Promise<FakeGitHub> {
  async function answer(api: Api, received: Received): Promise<FakeAnswer> {
    const replaced = await fake.intercept?.(received);
    if (replaced) return replaced;
    if (received.headers.authorization !== `Bearer ${token}`)
      return { status: 401, body: { message: 'Bad credentials' } };
    if (fake.secondaryLimit) {
      const { status, retryAfterSeconds } = fake.secondaryLimit;
      const headers = retryAfterSeconds === undefined ? undefined : { 'retry-after': retryAfterSeconds };
      return { ...limitAnswer(api, status, 'You have exceeded a secondary rate limit.'), headers };
    }
    if (fake.allowances[api].remaining === 0)
      return limitAnswer(api, 200, 'API rate limit exceeded for user ID 1.');
    fake.allowances[api].remaining -= 1;
    return api === 'rest'
      ? answerRest(fake, received.url, server.url)
      : answerGraphql(fake, received.body, fake.reposWithinResources);
  }

  const server = await startReceiver(async (received, response) => {
    const api = received.method === 'POST' && received.url === '/graphql' ? 'graphql' : 'rest';
    const { status, body, headers } = await answer(api, received);
    const { remaining, resetSeconds } = fake.allowances[api];
    const readings = { 'x-ratelimit-remaining': remaining, 'x-ratelimit-reset': resetSeconds };
    response.writeHead(status, {
      'content-type': 'application/json; charset=utf-8',
      ...readings,
      ...headers,
    });
    response.end(JSON.stringify(body));
  });

  const fake: FakeGitHub = {
    ...createFakeRepos(),
    env: { GITHUB_API_URL: server.url, GITHUB_TOKEN: token },
    requests: server.requests,
    allowances: { rest: { remaining: 5000, resetSeconds: 0 }, graphql: { remaining: 5000, resetSeconds: 0 } },
    secondaryLimit: undefined,
    reposWithinResources: Infinity,
    intercept: undefined,
    close: () => server.close(),
  };
  return fake;
}
