import type { Cadence } from '@sluice/contracts/core';
import type { ProjectStatus, ProjectType, RepoFilter } from '@sluice/contracts/public';

// What the product must do, restated from the manual with none of its code.

export interface ModelRepo {
  id: string;
  fullName: string;
  stars: Map<string, number>;
  listed: boolean;
  submitters: Set<string>;
  project?: { id: string; type: ProjectType; categoryCode: string | null; status: ProjectStatus };
}

const dayMs = 86_400_000;

export const shift = (date: string, days: number) =>
  new Date(Date.parse(date) + days * dayMs).toISOString().slice(0, 10);

export function canSee({ project, listed, submitters }: ModelRepo, accountId: string): boolean {
  return submitters.has(accountId) || (project ? project.status !== 'hidden' : listed);
}

export function matches(repo: ModelRepo, accountId: string, filter: RepoFilter): boolean {
  const { repoIds = [], categoryCodes = [], projectTypes = [] } = filter;
  const { project } = repo;
  if (!canSee(repo, accountId) || project?.status === 'hidden') return false;
  if (repoIds.length > 0) return repoIds.includes(repo.id);
  if (repo.submitters.has(accountId) && (filter.includeOwnSubmissions ?? true)) return true;
  const wide = categoryCodes.length + projectTypes.length === 0;
  if (!project) return filter.includeUncurated ?? wide;
  return (
    (filter.includePlatformProjects ?? wide) ||
    categoryCodes.includes(project.categoryCode ?? '') ||
    projectTypes.includes(project.type)
  );
}

function periodOf(cadence: Cadence, date: string): string {
  if (cadence === 'weekly') return shift(date, -((new Date(date).getUTCDay() + 6) % 7));
  return cadence === 'monthly' ? `${date.slice(0, 7)}-01` : date;
}

/** `total delta` by the first date of each closed period, in UTC. */
export function finalRows(repo: ModelRepo, cadence: Cadence, today: string): Map<string, string> {
  const totals = new Map<string, number>();
  for (const date of [...repo.stars.keys()].sort())
    totals.set(periodOf(cadence, date), repo.stars.get(date) ?? NaN);
  totals.delete(periodOf(cadence, today));
  return new Map(
    [...totals].map(([period, total]) => {
      const before = totals.get(periodOf(cadence, shift(period, -1)));
      return [period, `${total} ${before === undefined ? null : total - before}`];
    }),
  );
}
