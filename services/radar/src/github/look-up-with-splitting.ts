import type { GitHub } from './github-client.ts';
import { GitHubError } from './github-error.ts';
import type { Lookup } from './graphql-lookup.ts';
import type { RepoReference } from './repo-facts.ts';

/** Halving reaches one bad repository of 50 in seven requests. A longer streak means that GitHub is down. */
const maxFruitlessRequests = 10;

/** Asks again in halves for what failed, so a query that is too heavy, or one bad repository, spoils no others. */
export async function lookUpWithSplitting<Repo extends RepoReference>(
  github: GitHub,
  repos: Repo[],
  signal: AbortSignal,
): Promise<Lookup<Repo>[]> {
  const settled: Lookup<Repo>[] = [];
  const queue = [repos];
  let fruitless = 0;
  for (let asked = queue.shift(); asked; asked = queue.shift()) {
    const lookups = await github.lookUp(asked, signal);
    const failed = lookups.flatMap((lookup) => (lookup.outcome === 'failed' ? [lookup] : []));
    fruitless = failed.filter(({ isAnswered }) => !isAnswered).length === asked.length ? fruitless + 1 : 0;
    if (fruitless >= maxFruitlessRequests)
      throw new GitHubError(`GitHub keeps failing: ${failed[0]?.reason}`);
    if (asked.length === 1) {
      settled.push(...lookups);
      continue;
    }
    settled.push(...lookups.filter(({ outcome }) => outcome !== 'failed'));
    const again = failed.map(({ repo }) => repo);
    const middle = Math.ceil(again.length / 2);
    queue.unshift(...[again.slice(0, middle), again.slice(middle)].filter((half) => half.length > 0));
  }
  return settled;
}
