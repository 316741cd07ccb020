import type { GrowthFigures } from './growth.ts';
import type { IsolationFigures } from './isolation.ts';
import type { CaseFigures } from './measure.ts';

const whole = (value: number): string => Math.round(value).toLocaleString('en');

export function printCase({ row, case: name, unit, sides }: CaseFigures): void {
  console.log(`\n${row}: ${name}`);
  const lines = sides.map((figures) => [
    figures.side,
    {
      [`${unit}/s`]: whole(figures.perSecond),
      'p50 ms': figures.p50Ms.toFixed(2),
      'p99 ms': figures.p99Ms.toFixed(2),
      'CPU µs each': whole(figures.cpuMicrosecondsEach),
      MB: whole(figures.memoryMegabytes),
      'Sluice is': `${figures.ratio.toFixed(2)}x`,
      target:
        figures.target === undefined
          ? ''
          : `${figures.target}x, ${figures.ratio >= figures.target ? 'met' : 'missed'}`,
    },
  ]);
  console.table(Object.fromEntries(lines));
  for (const { side, cpuMicrosecondsByProgram, memoryMegabytesByProgram } of sides) {
    const costs = Object.entries(cpuMicrosecondsByProgram).map(
      ([program, cost]) => `${program} ${whole(cost)} (${whole(memoryMegabytesByProgram[program] ?? 0)} MB)`,
    );
    console.log(`CPU µs each in ${side}: ${costs.join(', ')}`);
  }
}

export function printGrowth({ row, sizeNames, operations, counts }: GrowthFigures): void {
  const { tenth, whole } = sizeNames ?? { tenth: 'a tenth', whole: 'all' };
  const verdict = (met: boolean): string => (met ? 'met' : 'missed');
  for (const group of new Set(operations.map((operation) => operation.group))) {
    const own = operations.filter((operation) => operation.group === group);
    const metCount = own.filter(({ met }) => met).length;
    console.log(
      `\n${row}: ${group}, median of ${own[0]?.samples}; ${metCount} of ${own.length} meet the target`,
    );
    const lines = own.map(({ name, tenthMs, wholeMs, ratio, target, met }) => [
      name,
      {
        [`${tenth}, ms`]: tenthMs.toFixed(1),
        [`${whole}, ms`]: wholeMs.toFixed(1),
        ratio: `${ratio.toFixed(2)}x`,
        target: `${target}x, ${verdict(met)}`,
      },
    ]);
    console.table(Object.fromEntries(lines));
  }
  for (const { name, count, target, met } of counts)
    console.log(`${row}: ${name}: ${count} (at most ${target}, ${verdict(met)})`);
}

export function printIsolation(figures: readonly IsolationFigures[]): void {
  for (const deployment of new Set(figures.map((one) => one.deployment))) {
    const own = figures.filter((one) => one.deployment === deployment);
    console.log(`\n${own[0]?.row}: ${deployment}; the healthy account's p99 in ms`);
    const lines = own.map(({ abuse, p99Ms, peakMegabytes, stolenShare, disturbedRuns, runsThatMet, met }) => [
      abuse,
      {
        ...Object.fromEntries(Object.entries(p99Ms).map(([job, ms]) => [job, Math.round(ms)])),
        'peak MB': Math.round(peakMegabytes),
        'stolen %': Math.round(stolenShare * 100),
        'made again': disturbedRuns,
        'runs that met': runsThatMet,
        '3x or 50 ms': met ? 'met' : 'missed',
      },
    ]);
    console.table(Object.fromEntries(lines));
    for (const { abuse, outcome } of own) if (outcome) console.log(`${abuse}: ${outcome}`);
  }
}
