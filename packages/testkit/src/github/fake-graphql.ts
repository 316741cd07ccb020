import { buildSchema, graphql, GraphQLError } from 'graphql';
import { z } from 'zod';
import { nodeIdOf, type FakeRepo, type FakeRepos } from './fake-repos.ts';
import type { FakeAnswer } from './fake-rest.ts';

// A real executor over the few types that the radar reads, so a malformed query fails here as it would there.
const schema = buildSchema(`
  interface Node { id: ID! }
  enum State { OPEN CLOSED }
  type Named { name: String! }
  type License { spdxId: String }
  type Counted { totalCount: Int! }
  type RepositoryTopic { topic: Named! }
  type Topics { nodes: [RepositoryTopic] }
  type Repository implements Node {
    id: ID! databaseId: Int nameWithOwner: String! isPrivate: Boolean! isArchived: Boolean!
    description: String homepageUrl: String stargazerCount: Int! forkCount: Int!
    primaryLanguage: Named licenseInfo: License repositoryTopics(first: Int!): Topics!
    watchers: Counted! issues(states: [State!]): Counted! pullRequests(states: [State!]): Counted!
  }
  type Query { node(id: ID!): Node  repository(owner: String!, name: String!): Repository }
`);

const requestSchema = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).optional(),
});

function refusal(type: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { type } });
}

/** As on GitHub, a refused field that cannot be null makes its whole repository null. */
function refuseField(): never {
  throw refusal('FORBIDDEN', 'Resource not accessible by personal access token');
}

function toNode(repo: FakeRepo): object {
  return {
    __typename: 'Repository',
    id: nodeIdOf(repo),
    databaseId: repo.id,
    nameWithOwner: repo.fullName,
    isPrivate: repo.state === 'private',
    isArchived: false,
    description: repo.description,
    homepageUrl: '',
    stargazerCount: repo.stars,
    forkCount: repo.forks,
    primaryLanguage: { name: 'TypeScript' },
    licenseInfo: { spdxId: 'MIT' },
    repositoryTopics: { nodes: [{ topic: { name: 'synthetic' } }] },
    watchers: { totalCount: repo.watchers },
    issues: { totalCount: repo.openIssues },
    pullRequests: { totalCount: repo.openPullRequests },
    ...Object.fromEntries(repo.refusedFields?.map((field) => [field, refuseField]) ?? []),
  };
}

/** Each repository that cannot be given is null in `data`, with a typed error at its path; the status stays 200. */
export async function answerGraphql(
  repos: FakeRepos,
  body: Buffer,
  reposWithinResources: number,
): Promise<FakeAnswer> {
  const { query, variables } = requestSchema.parse(JSON.parse(body.toString()));
  let resolved = 0;
  let timedOut = false;

  function resolve(repo: FakeRepo | undefined, what: string): object {
    if (++resolved > reposWithinResources)
      throw refusal('RESOURCE_LIMITS_EXCEEDED', 'Resource limits for this query exceeded.');
    if (!repo) throw refusal('NOT_FOUND', `Could not resolve to ${what}.`);
    if (repo.state === 'taken-down' || repo.state === 'blocked')
      throw refusal('FORBIDDEN', 'Repository access blocked');
    if (repo.policyRefusal) throw refusal('FORBIDDEN', repo.policyRefusal);
    timedOut ||= repo.state === 'broken';
    return toNode(repo);
  }

  const rootValue = {
    node: ({ id }: { id: string }) =>
      resolve(repos.byId(Number(id.slice(2))), `a node with the global id of '${id}'`),
    repository: ({ owner, name }: { owner: string; name: string }) =>
      resolve(repos.byName(`${owner}/${name}`), `a Repository with the name '${owner}/${name}'`),
  };
  const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue });
  if (timedOut)
    return {
      status: 502,
      body: { data: null, errors: [{ message: "We couldn't respond to your request in time." }] },
    };
  return {
    status: 200,
    body: {
      data,
      errors: errors?.map(({ extensions, path, message }) => ({ type: extensions['type'], path, message })),
    },
  };
}
