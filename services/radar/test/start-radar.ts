import type { Caller } from '@sluice/contracts/core';
import type { FeedPage, FeedPageRequest } from '@sluice/contracts/internal';
import {
  pushEntrySchema,
  resolveFilter,
  type ImportRow,
  type RepoFilter,
  type Run,
} from '@sluice/contracts/public';
import type { Environment } from '@sluice/service-kit';
import { createTestClock, createTestPlatform, eventually, testCaller } from '@sluice/testkit';
import { radar } from '../src/service.ts';

export const admin = testCaller({ role: 'admin' });

export type PageRequest = Partial<Omit<FeedPageRequest, 'filters'>> & { filters?: RepoFilter };

/** The radar alone, on a clock that stands at `now`. */
export async function startRadar(now: string, env: Environment = {}) {
  const clock = createTestClock(now);
  const platform = await createTestPlatform({ clock, env });
  let running = await platform.start([radar]);
  const as = (caller?: Caller) => running.agent('radar', caller);
  const database = () => running.database('radar');

  const get = async (path: string, caller = admin) =>
    (await as(caller).get(`/api/v1${path}`).expect(200)).body;
  const startRun = async (): Promise<Run> => (await as(admin).post('/api/v1/radar/runs').expect(202)).body;

  function waitForRun(id: string, isReached = (run: Run) => run.status !== 'running'): Promise<Run> {
    return eventually(async () => {
      const run: Run = await get(`/radar/runs/${id}`);
      if (!isReached(run)) throw new Error(`The run is at ${JSON.stringify(run)}`);
      return run;
    });
  }

  async function page({ filters, ...request }: PageRequest) {
    const defaults = {
      accountIds: ['acc_reader'],
      cadence: 'daily',
      scopes: ['repos.stats'],
      window: { mode: 'sample' },
      cursor: null,
      maxRepos: 1000,
      maxBytes: 2_000_000,
    };
    const answer = await as()
      .post('/internal/v1/feed/pages')
      .send({ ...defaults, ...request, filters: resolveFilter(filters) })
      .expect(200);
    const body: FeedPage = answer.body;
    return { ...body, entries: pushEntrySchema.strict().array().parse(JSON.parse(body.reposJson)) };
  }

  return {
    clock,
    platform,
    as,
    database,
    get,
    startRun,
    waitForRun,
    page,
    run: async () => waitForRun((await startRun()).id),
    repo: async (fullName: string, caller = admin) =>
      (await get(`/repos/${encodeURIComponent(fullName)}`, caller)).repo,
    stats: async (fullName: string, query = '') =>
      (await get(`/repos/${encodeURIComponent(fullName)}/stats?${query}`)).periods,
    import: async (rows: ImportRow[]) =>
      (await as(admin).post('/api/v1/radar/imports').send({ rows }).expect(200)).body,
    curate: (projectId: string, change: object) =>
      as(admin).patch(`/api/v1/projects/${projectId}`).send(change).expect(200),
    /** Moves the clock without the nightly job starting a run of its own. */
    async travelTo(instant: string) {
      await database().query('UPDATE job_slots SET completed_through = $1', [instant]);
      clock.set(instant);
    },
    async restart(ownEnv?: Environment) {
      await running.stop();
      running = await platform.start([radar], ownEnv);
    },
    /** Empties the catalogue and the statistics, which is far quicker than another start. */
    clear: () =>
      database().query(`
        DELETE FROM merged_ids; DELETE FROM repos; DELETE FROM pending_days; DELETE FROM stats; DELETE FROM series;
        DELETE FROM stale_spans; DELETE FROM ranked_periods; UPDATE catalogue SET version = version + 1`),
  };
}

export type Radar = Awaited<ReturnType<typeof startRadar>>;

/** One row a day from `first`, with these totals. */
export function days(
  repo: string,
  first: string,
  stars: number[],
  fields: Partial<ImportRow> = {},
): ImportRow[] {
  return stars.map((total, index) => ({
    repo,
    date: new Date(Date.parse(first) + index * 86_400_000).toISOString().slice(0, 10),
    stars: total,
    ...fields,
  }));
}
