/** Change its fields at any time; rename it through the fake, so that the old name leads to it. */
export interface FakeRepo {
  id: number;
  fullName: string;
  description: string | null;
  stars: number;
  forks: number;
  watchers: number;
  openIssues: number;
  openPullRequests: number;
  /** `private` is one that the token can read. `broken` makes every query that touches it time out. */
  state: 'public' | 'private' | 'deleted' | 'taken-down' | 'blocked' | 'broken';
  /** Set when its organisation's policy refuses the token: GitHub's words for that. */
  policyRefusal?: string;
  /** GraphQL fields that the token may not read. */
  refusedFields?: string[];
}

export interface FakeRepos {
  add(fullName: string, fields?: Partial<FakeRepo>): FakeRepo;
  rename(repo: FakeRepo, fullName: string): void;
  /** Under its present name, or under a former one that nothing else has taken. */
  byName(fullName: string): FakeRepo | undefined;
  byId(id: number): FakeRepo | undefined;
}

export function nodeIdOf(repo: FakeRepo): string {
  return `R_${repo.id}`;
}

export function createFakeRepos(): FakeRepos {
  const byName = new Map<string, FakeRepo>();
  const byId = new Map<number, FakeRepo>();
  const existing = (repo: FakeRepo | undefined): FakeRepo | undefined =>
    repo?.state === 'deleted' ? undefined : repo;

  function rename(repo: FakeRepo, fullName: string): void {
    repo.fullName = fullName;
    byName.set(fullName.toLowerCase(), repo);
  }

  return {
    add(fullName, fields) {
      const counts = { stars: 0, forks: 0, watchers: 0, openIssues: 0, openPullRequests: 0 };
      const repo: FakeRepo = {
        id: 1000 + byId.size,
        fullName,
        description: null,
        state: 'public',
        ...counts,
        ...fields,
      };
      byId.set(repo.id, repo);
      rename(repo, fullName);
      return repo;
    },
    rename,
    byName: (fullName) => existing(byName.get(fullName.toLowerCase())),
    byId: (id) => existing(byId.get(id)),
  };
}
