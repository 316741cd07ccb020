import { projectTypeSchema } from '@sluice/contracts/public';

export const repoName = (index: number): string => `synthetic-${index % 9000}/repo-${index}`;

/** CSV for the days that end yesterday in UTC. Another `revision` gives every row other figures. */
export function syntheticHistory(repoCount: number, dayCount: number, revision = 0): Blob {
  const nowMs = Date.now();
  const dates = Array.from({ length: dayCount }, (_, day) =>
    new Date(nowMs - (dayCount - day) * 86_400_000).toISOString().slice(0, 10),
  );
  const parts = Array.from({ length: repoCount }, (_, index) => {
    // Two in seven have no project.
    const type = projectTypeSchema.options[index % 7];
    const rest = `${index % 97},${index % 31},${index % 13},${type ? `${type},category-${index % 10}` : ','}`;
    const [base, growth] = [(index * 7919) % 5000, repoCount / (((index * 7919) % repoCount) + 1)];
    const lines = dates.map(
      (date, day) => `${repoName(index)},${date},${base + revision + Math.floor(day * growth)},${rest}\n`,
    );
    return Buffer.from(lines.join(''));
  });
  return new Blob(['repo,date,stars,forks,watchers,openIssues,type,categoryCode\n', ...parts]);
}
