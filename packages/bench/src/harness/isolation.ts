import { setTimeout as sleep } from 'node:timers/promises';
import { lowerPriority } from './lower-priority.ts';
import { percentile, type Method } from './measure.ts';
import { memoryMegabytes } from './process-use.ts';
import type { Row, RowContext } from './row.ts';
import { watchStolenTime } from './stolen-time.ts';
import { withContext } from './with-context.ts';

/** Milliseconds of each sample, by job. */
export type Latencies = Record<string, number[]>;

export interface PreparedAbuse {
  name: string;
  /** Sets up, untimed, and gives the abuse itself. That ends when the signal aborts, and says what it got. */
  prepare(): Promise<(signal: AbortSignal) => Promise<string>>;
}

export interface Deployment {
  /** Sluice's own processes. */
  pids(): number[];
  /** Does each healthy job at a steady pace for this long. Throws unless every answer was right. */
  timeHealthyJobs(seconds: number): Promise<Latencies>;
  abuses: PreparedAbuse[];
}

/** A row that sets healthy users beside themselves, with and without a neighbour who does its worst. */
export interface IsolationRow extends Omit<Row, 'prepare'> {
  deployments: Record<string, (context: RowContext) => Promise<Deployment>>;
}

interface Run {
  /** What the abuser got. */
  outcome: string;
  p99Ms: Record<string, number>;
  peakMegabytes: number;
  stolenShare: number;
}

/** The median of each p99, the last outcome, and the most memory and stolen time of the runs that count. */
export interface IsolationFigures extends Run {
  row: string;
  deployment: string;
  abuse: string;
  /** The runs that were made again, since the hypervisor took too much of them. */
  disturbedRuns: number;
  runsThatMet: number;
  met: boolean;
}

const allowedRatio = 3;
const allowedMs = 50;
/** More shows in a p99, and then the figures are the machine's. */
const maxStolenShare = 0.03;

async function watch(deployment: Deployment, seconds: number): Promise<Run> {
  const stolenShare = watchStolenTime();
  let peakMegabytes = 0;
  const look = (): number => (peakMegabytes = Math.max(peakMegabytes, memoryMegabytes(deployment.pids())));
  const timer = setInterval(look, 1000);
  const latencies = await deployment.timeHealthyJobs(seconds).finally(() => clearInterval(timer));
  const p99s = Object.entries(latencies).map(([job, samples]) => [job, percentile(samples, 0.99)] as const);
  return { outcome: '', p99Ms: Object.fromEntries(p99s), peakMegabytes: look(), stolenShare: stolenShare() };
}

async function watchBeside(abuse: PreparedAbuse, deployment: Deployment, seconds: number): Promise<Run> {
  const play = await abuse.prepare();
  const stop = new AbortController();
  const [run, outcome] = await Promise.all([
    watch(deployment, seconds).finally(() => stop.abort()),
    play(stop.signal),
  ]);
  return { ...run, outcome };
}

/** Makes up to twice as many runs as count, and keeps the least disturbed, whatever their latencies. */
async function undisturbed(count: number, run: () => Promise<Run>): Promise<{ kept: Run[]; made: number }> {
  const runs: Run[] = [];
  const calm = (): number => runs.filter(({ stolenShare }) => stolenShare <= maxStolenShare).length;
  while (calm() < count && runs.length < 2 * count) runs.push(await run());
  const kept = runs.toSorted((one, other) => one.stolenShare - other.stolenShare).slice(0, count);
  return { kept, made: runs.length };
}

function summaryOf(runs: readonly Run[]): Run {
  const medianOf = (job: string): number =>
    percentile(
      runs.map(({ p99Ms }) => p99Ms[job] ?? NaN),
      0.5,
    );
  return {
    outcome: runs.at(-1)?.outcome ?? '',
    p99Ms: Object.fromEntries(Object.keys(runs[0]?.p99Ms ?? {}).map((job) => [job, medianOf(job)])),
    peakMegabytes: Math.max(...runs.map((run) => run.peakMegabytes)),
    stolenShare: Math.max(...runs.map((run) => run.stolenShare)),
  };
}

function meetsTarget(beside: Run, alone: Run): boolean {
  return Object.entries(beside.p99Ms).every(
    ([job, p99Ms]) => p99Ms <= Math.max(allowedMs, allowedRatio * (alone.p99Ms[job] ?? 0)),
  );
}

export function measureIsolation(
  row: IsolationRow,
  { seconds, runs }: Method,
  options: RowContext['options'],
): Promise<IsolationFigures[]> {
  return withContext(options, async (context, beginScope) => {
    const figures: IsolationFigures[] = [];
    const deployments = new Map<string, Deployment>();
    for (const [name, start] of Object.entries(row.deployments))
      if (name.includes(options['deployment'] ?? '')) deployments.set(name, await start(context));
    // The abuser is this process. On a network it would not take Sluice's cores, so here it gets what is left of them.
    lowerPriority(context);

    for (const [name, deployment] of deployments) {
      let alone: Run | undefined;

      async function measure(abuse: string, run: () => Promise<Run>): Promise<void> {
        console.error(`${name}: ${abuse}`);
        const { kept, made } = await undisturbed(runs, run);
        const summary = summaryOf(kept);
        const own = (alone ??= summary);
        figures.push({
          row: row.name,
          deployment: name,
          abuse,
          ...summary,
          disturbedRuns: made - kept.length,
          runsThatMet: kept.filter((one) => meetsTarget(one, own)).length,
          met: meetsTarget(summary, own),
        });
      }

      await deployment.timeHealthyJobs(seconds);
      await measure('none', () => watch(deployment, seconds));
      for (const abuse of deployment.abuses) {
        if (!(options['case'] ?? '').split('|').some((text) => abuse.name.includes(text))) continue;
        await measure(abuse.name, async () => {
          const endAbuse = beginScope();
          const run = await watchBeside(abuse, deployment, seconds);
          await endAbuse();
          // What one abuse left behind is not the next one's doing.
          await sleep(1000);
          return run;
        });
      }
    }
    return figures;
  });
}
