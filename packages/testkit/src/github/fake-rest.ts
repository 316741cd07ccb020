import { nodeIdOf, type FakeRepos } from './fake-repos.ts';

export interface FakeAnswer {
  status: number;
  body: unknown;
  headers?: Record<string, string | number>;
}

const blocks: Record<string, { status: number; reason: string } | undefined> = {
  'taken-down': { status: 451, reason: 'dmca' },
  blocked: { status: 403, reason: 'tos' },
};

/** `GET /repos/{owner}/{name}`, and `GET /repositories/{id}`, where a former name redirects. */
export function answerRest(repos: FakeRepos, path: string, baseUrl: string): FakeAnswer {
  const [, name, id] = /^\/repos\/([^/]+\/[^/]+)$|^\/repositories\/(\d+)$/.exec(path) ?? [];
  const repo = name === undefined ? repos.byId(Number(id)) : repos.byName(name);
  if (!repo) return { status: 404, body: { message: 'Not Found', status: '404' } };
  if (name !== undefined && name.toLowerCase() !== repo.fullName.toLowerCase()) {
    const location = `${baseUrl}/repositories/${repo.id}`;
    return { status: 301, headers: { location }, body: { message: 'Moved Permanently', url: location } };
  }
  const block = blocks[repo.state];
  if (block)
    return {
      status: block.status,
      body: { message: 'Repository access blocked', block: { reason: block.reason } },
    };
  if (repo.policyRefusal) return { status: 403, body: { message: repo.policyRefusal, status: '403' } };
  if (repo.state === 'broken') return { status: 500, body: { message: 'Server Error' } };
  return {
    status: 200,
    body: {
      id: repo.id,
      node_id: nodeIdOf(repo),
      full_name: repo.fullName,
      private: repo.state === 'private',
      description: repo.description,
      homepage: '',
      language: 'TypeScript',
      license: { key: 'mit', spdx_id: 'MIT' },
      topics: ['synthetic'],
      archived: false,
      stargazers_count: repo.stars,
      watchers_count: repo.stars,
      subscribers_count: repo.watchers,
      forks_count: repo.forks,
      open_issues_count: repo.openIssues + repo.openPullRequests,
    },
  };
}
