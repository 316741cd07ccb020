import { z } from 'zod';

export interface RepoReference {
  fullName: string;
  /** Once known, it is asked for instead of the name, which may have passed to another repository. */
  nodeId: string | null;
}

export interface RepoFacts {
  githubId: number;
  nodeId: string;
  fullName: string;
  isPrivate: boolean;
  description: string | null;
  homepage: string | null;
  language: string | null;
  license: string | null;
  topics: string[];
  archived: boolean;
  stars: number;
  forks: number | null;
  watchers: number | null;
  /** Pull requests included, as in GitHub's `open_issues_count`. */
  openIssues: number | null;
  /** GraphQL fields that GitHub did not give. Their facts are empty here, and what is stored stays. */
  withheld: string[];
}

/** Strangers write these texts. They are made storable, and cut so that an entry always fits in a push. */
function text(maxLength: number): z.ZodType<string | null> {
  return z
    .string()
    .nullish()
    .transform((given) => given?.replaceAll('\0', '').slice(0, maxLength).toWellFormed() || null);
}

const count = z.int32().min(0);
const fullName = z.string().regex(/^[\w.-]{1,100}\/[\w.-]{1,100}$/);
const nodeId = z.string().regex(/^[!-~]{1,200}$/);
const topic = text(50);
const description = text(1000);
const homepage = text(255);
const label = text(100);

function topicsOf(names: (string | null | undefined)[]): string[] {
  return names.filter((name) => typeof name === 'string').slice(0, 20);
}

export const restRepoSchema = z
  .object({
    id: z.int(),
    node_id: nodeId,
    full_name: fullName,
    private: z.boolean(),
    description,
    homepage,
    language: label,
    license: z.object({ spdx_id: label }).nullish(),
    topics: z.array(topic).default([]),
    archived: z.boolean().default(false),
    stargazers_count: count,
    forks_count: count,
    // `watchers_count` is an old name for the stars.
    subscribers_count: count.optional(),
    open_issues_count: count,
  })
  .transform((repo): RepoFacts => ({
    githubId: repo.id,
    nodeId: repo.node_id,
    fullName: repo.full_name,
    isPrivate: repo.private,
    description: repo.description,
    homepage: repo.homepage,
    language: repo.language,
    license: repo.license?.spdx_id ?? null,
    topics: topicsOf(repo.topics),
    archived: repo.archived,
    stars: repo.stargazers_count,
    forks: repo.forks_count,
    watchers: repo.subscribers_count ?? null,
    openIssues: repo.open_issues_count,
    withheld: [],
  }));

/** The fields that a sample can do without, and how each is asked for. */
export const optionalSelections = new Map([
  ['isArchived', 'isArchived'],
  ['description', 'description'],
  ['homepageUrl', 'homepageUrl'],
  ['forkCount', 'forkCount'],
  ['primaryLanguage', 'primaryLanguage { name }'],
  ['licenseInfo', 'licenseInfo { spdxId }'],
  ['repositoryTopics', 'repositoryTopics(first: 20) { nodes { topic { name } } }'],
  ['watchers', 'watchers { totalCount }'],
  ['issues', 'issues(states: OPEN) { totalCount }'],
  ['pullRequests', 'pullRequests(states: OPEN) { totalCount }'],
]);

export function selectionWithout(fields: string[]): string {
  const optional = [...optionalSelections].flatMap(([field, selection]) =>
    fields.includes(field) ? [] : [selection],
  );
  return `on Repository { databaseId id nameWithOwner isPrivate stargazerCount ${optional.join(' ')} }`;
}

const connection = z.object({ totalCount: count }).nullish();

export const graphqlRepoSchema = z
  .object({
    databaseId: z.int(),
    id: nodeId,
    nameWithOwner: fullName,
    isPrivate: z.boolean(),
    isArchived: z.boolean().nullish(),
    description,
    homepageUrl: homepage,
    stargazerCount: count,
    forkCount: count.nullish(),
    primaryLanguage: z.object({ name: label }).nullish(),
    licenseInfo: z.object({ spdxId: label }).nullish(),
    repositoryTopics: z
      .object({
        nodes: z.array(z.object({ topic: z.object({ name: topic }) }).nullable()).nullable(),
      })
      .nullish(),
    watchers: connection,
    issues: connection,
    pullRequests: connection,
  })
  .transform((repo): RepoFacts => ({
    githubId: repo.databaseId,
    nodeId: repo.id,
    fullName: repo.nameWithOwner,
    isPrivate: repo.isPrivate,
    description: repo.description,
    homepage: repo.homepageUrl,
    language: repo.primaryLanguage?.name ?? null,
    license: repo.licenseInfo?.spdxId ?? null,
    topics: topicsOf(repo.repositoryTopics?.nodes?.map((node) => node?.topic.name) ?? []),
    archived: repo.isArchived ?? false,
    stars: repo.stargazerCount,
    forks: repo.forkCount ?? null,
    watchers: repo.watchers?.totalCount ?? null,
    openIssues:
      repo.issues && repo.pullRequests ? repo.issues.totalCount + repo.pullRequests.totalCount : null,
    withheld: [],
  }));
