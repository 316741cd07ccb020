import type { Answer } from './answer.ts';
import {
  graphqlRepoSchema,
  optionalSelections,
  selectionWithout,
  type RepoFacts,
  type RepoReference,
} from './repo-facts.ts';

/**
 * `found` has a reason if some fields were withheld. `unavailable` is deleted, blocked or private. `refused` says
 * nothing of the repository, only of the token. `failed` may succeed in a smaller request;
 * `isAnswered` tells a refusal that another repository may have caused from a fault at GitHub.
 */
export type Lookup<Repo> =
  | { repo: Repo; outcome: 'found'; facts: RepoFacts; reason?: string }
  | { repo: Repo; outcome: 'unavailable' | 'refused' | 'failed'; reason: string; isAnswered?: boolean };

export interface Question<Repo> {
  repo: Repo;
  /** The fields to leave out, each with GitHub's reason for withholding it. */
  withheld: Map<string, string>;
}

export function graphqlRequestOf(questions: Question<RepoReference>[]): {
  query: string;
  variables: Record<string, string | undefined>;
} {
  const parts = questions.map(({ repo: { fullName, nodeId } }, index) => {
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
  const fields = questions.map(
    ({ withheld }, index) =>
      `r${index}: ${parts[index]?.field} { ... ${selectionWithout([...withheld.keys()])} }`,
  );
  return {
    query: `query (${parts.map(({ declared }) => declared).join(', ')}) { ${fields.join(' ')} }`,
    variables: Object.fromEntries(parts.flatMap(({ values }) => values)),
  };
}

/** GitHub's words, if an organisation's policy refused the request as a whole, for any one of its repositories. */
export function policyRefusalOf({ status, body }: Answer): string | undefined {
  const message =
    status === 403 && body.message !== undefined
      ? body.message
      : body.errors?.find(({ type, path }) => type === 'FORBIDDEN' && !path)?.message;
  return message !== undefined && /organization|enterprise|forbids access/i.test(message)
    ? message
    : undefined;
}

/** What the answer says of one of `count` repositories, or what to ask next. */
export function readLookup<Repo>(
  question: Question<Repo>,
  alias: string,
  answer: Answer,
  count: number,
): Lookup<Repo> | Question<Repo> {
  const { repo } = question;
  const { body } = answer;
  const errors = body.errors?.filter(({ path }) => path?.[0] === alias) ?? [];
  const facts = graphqlRepoSchema.safeParse(body.data?.[alias]).data;
  if (facts?.isPrivate) return { repo, outcome: 'unavailable', reason: 'The repository is private.' };

  const withheld = new Map(question.withheld);
  for (const { type, path, message } of errors) {
    const field = String(path?.[1]);
    if (optionalSelections.has(field) && (facts || type === 'FORBIDDEN'))
      withheld.set(field, message ?? 'no reason');
  }
  if (facts) {
    const fields = [...withheld.keys()];
    const reason = `GitHub withheld ${fields.join(', ')}; the rest is stored: ${[...new Set(withheld.values())].join(' ')}`;
    return {
      repo,
      outcome: 'found',
      facts: { ...facts, withheld: fields },
      ...(fields.length > 0 && { reason }),
    };
  }
  // A refused field that cannot be null takes its whole repository out of the answer.
  if (withheld.size > question.withheld.size) return { repo, withheld };

  const [own] = errors;
  const refusal = own ? undefined : policyRefusalOf(answer);
  const reason =
    refusal ?? (own ?? body.errors?.[0])?.message ?? body.message ?? 'GitHub gave no usable answer.';
  const isForbidden = own?.type === 'FORBIDDEN';
  const isGone = own?.type === 'NOT_FOUND' || (isForbidden && /access blocked|been disabled/i.test(reason));
  if (isGone && own?.path?.length === 1) return { repo, outcome: 'unavailable', reason };
  if (isForbidden || (refusal !== undefined && count === 1))
    return { repo, outcome: 'refused', reason: `GitHub refuses GITHUB_TOKEN for this repository: ${reason}` };
  return { repo, outcome: 'failed', reason, isAnswered: refusal !== undefined };
}
