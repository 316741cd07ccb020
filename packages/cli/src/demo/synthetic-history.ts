import type { ImportRow, ProjectType } from '@sluice/contracts/public';

const dayMs = 86_400_000;

const subjects = ['atlas', 'beacon', 'cinder', 'delta', 'ember', 'fjord', 'garnet', 'harbor'];
const kinds: { suffix: string; type?: ProjectType; categoryCode?: string }[] = [
  { suffix: 'client', type: 'client', categoryCode: 'developer-tools' },
  { suffix: 'server', type: 'server', categoryCode: 'databases' },
  { suffix: 'skill', type: 'skill', categoryCode: 'writing' },
  { suffix: 'studio', type: 'application', categoryCode: 'design' },
  { suffix: 'notes' },
];

/** Star history of made-up repositories, ending on the day before `today`. */
export function syntheticHistory(today: string, repoCount: number, dayCount: number): ImportRow[] {
  const repos = subjects.flatMap((subject) =>
    kinds.map(({ suffix, ...curation }) => ({ repo: `synthetic-sample/${subject}-${suffix}`, ...curation })),
  );
  return repos.slice(0, repoCount).flatMap((repo, index) => {
    let stars = 200 + ((index * 7919) % 9000);
    const pace = 3 + ((index * 37) % 55);
    return Array.from({ length: dayCount }, (_, day) => {
      stars += Math.round(pace * (1.2 + Math.sin(day / 6 + index) + 0.2 * Math.sin(day * 2.3)));
      const date = new Date(Date.parse(today) - (dayCount - day) * dayMs).toISOString().slice(0, 10);
      return {
        ...repo,
        date,
        stars,
        forks: Math.round(stars / 9),
        watchers: Math.round(stars / 40),
        openIssues: (index + day) % 30,
      };
    });
  });
}
