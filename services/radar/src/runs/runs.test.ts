import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { rankingCompleted } from '@sluice/contracts/events';
import { eventually, schemaDrift, testCaller } from '@sluice/testkit';
import { admin, days, startRadar, type Radar } from '../../test/start-radar.ts';
import { radar as service } from '../service.ts';

// Tuesday noon in Shanghai: 2027-W01 closed on Sunday the 10th.
const now = '2027-01-12T04:00:00Z';
let radar: Radar;

beforeAll(async () => {
  radar = await startRadar(now, { SLUICE_TIMEZONE: 'Asia/Shanghai' });
});
beforeEach(async () => {
  await radar.travelTo(now);
  await radar.clear();
});
afterAll(() => radar.platform.stop());

const brief = (rows: any[]) =>
  rows.map((row) => [row.date ?? row.yearWeek ?? row.yearMonth, row.totalStars, row.deltaStars]);
const names = (rows: any[]) => rows.map((row) => row.fullName);
const tasksOf = (runId: string) =>
  radar.platform
    .published(rankingCompleted)
    .filter(({ data }) => data.runId === runId)
    .map(({ data }) => data.cadence);

test('the Prisma models match the migrations', async () => {
  expect(await schemaDrift(new URL('../../prisma/', import.meta.url), radar.database())).toEqual([]);
});

describe('statistics', () => {
  test('only a run publishes, and a delta needs the period just before', async () => {
    await radar.import([
      { repo: 'a/one', date: '2027-01-01', stars: 10, forks: 2, watchers: 5, openIssues: 7 },
      { repo: 'a/one', date: '2027-01-02', stars: 15, forks: 1, openIssues: 7 },
      { repo: 'a/one', date: '2027-01-04', stars: 20 },
    ]);
    expect(await radar.stats('a/one')).toEqual([]);
    expect(await radar.run()).toMatchObject({
      status: 'completed',
      date: '2027-01-11',
      errors: [],
      progress: { publishedRows: 5 },
    });
    const rows = await radar.stats('a/one');
    expect(brief(rows)).toEqual([
      ['2027-01-01', 10, null],
      ['2027-01-02', 15, 5],
      ['2027-01-04', 20, null],
    ]);
    expect(rows[1]).toEqual({
      period: '2027-01-01T16:00:00.000Z',
      date: '2027-01-02',
      totalStars: 15,
      deltaStars: 5,
      totalForks: 1,
      deltaForks: -1,
      totalWatchers: null,
      deltaWatchers: null,
      totalOpenIssues: 7,
      deltaOpenIssues: 0,
    });
    const { repo, latestStats } = await radar.get('/repos/A%2FOne');
    expect(repo).toMatchObject({ fullName: 'a/one', stars: 20, availability: 'unfetched' });
    expect(latestStats).toMatchObject({
      daily: { date: '2027-01-04' },
      weekly: { yearWeek: '2027-W01', deltaStars: 5 },
      monthly: null,
    });
  });

  test('a correction changes the next delta, the week and the month, and keeps measures it does not give', async () => {
    await radar.import([
      ...days('a/one', '2026-11-30', [5]),
      ...days('a/one', '2026-12-27', [10, 11, 12, 13, 14, 15], { forks: 3 }),
    ]);
    await radar.run();
    await radar.import(days('a/one', '2026-12-27', [1]));
    await radar.import([...days('a/one', '2026-12-27', [8]), ...days('a/one', '2026-12-31', [40])]);
    await radar.run();
    const daily = await radar.stats('a/one', 'start=2026-12-27');
    expect(daily.map((row: any) => row.deltaStars)).toEqual([null, 3, 1, 1, 27, -25]);
    expect(daily[0].totalForks).toBe(3);
    expect(brief(await radar.stats('a/one', 'cadence=weekly&start=2026-12-27'))).toEqual([
      ['2026-W52', 8, null],
      ['2026-W53', 15, 7],
    ]);
    expect(brief(await radar.stats('a/one', 'cadence=monthly'))).toEqual([
      ['2026-11', 5, null],
      ['2026-12', 40, 35],
    ]);
  });

  test('importing the same figures again changes no row', async () => {
    const rows = days('a/one', '2026-12-30', [1, 2, 3]);
    await radar.import(rows);
    await radar.run();
    await radar.import(rows);
    expect((await radar.run()).progress.publishedRows).toBe(0);
  });

  test('a day, a week and a month appear when they close, with no new data', async () => {
    await radar.import(days('a/one', '2027-01-10', [1, 2, 3]));
    await radar.run();
    expect(brief(await radar.stats('a/one')).at(-1)).toEqual(['2027-01-11', 2, 1]);
    expect(brief(await radar.stats('a/one', 'cadence=weekly'))).toEqual([['2027-W01', 1, null]]);
    await radar.travelTo('2027-01-31T15:59:59Z');
    await radar.run();
    expect(brief(await radar.stats('a/one', 'cadence=weekly')).at(-1)).toEqual(['2027-W02', 3, 2]);
    expect(await radar.stats('a/one', 'cadence=monthly')).toEqual([]);
    await radar.travelTo('2027-01-31T16:00:00Z');
    await radar.run();
    expect(brief(await radar.stats('a/one', 'cadence=monthly'))).toEqual([['2027-01', 3, null]]);
  });

  test('rows are paged, and bounded by dates or instants', async () => {
    await radar.import(days('a/one', '2027-01-01', [1, 2, 3, 4, 5]));
    await radar.run();
    const path = '/repos/a%2Fone/stats?start=2027-01-01T16:00:00Z&end=2027-01-04&limit=2';
    const first = await radar.get(path);
    const second = await radar.get(`${path}&cursor=${first.nextCursor}`);
    expect([...first.periods, ...second.periods].map((row) => row.totalStars)).toEqual([2, 3, 4]);
    expect(second).toMatchObject({ cadence: 'daily', timezone: 'Asia/Shanghai', nextCursor: null });
    await radar.as(admin).get('/api/v1/repos/a%2Fone/stats?start=2027-01-04&end=2027-01-01').expect(400);
  });

  test('more repositories than one chunk holds are all published', async () => {
    await radar.import(
      Array.from({ length: 2100 }, (_, index) => days(`many/r${index}`, '2027-01-03', [1, index])).flat(),
    );
    expect((await radar.run()).progress.publishedRows).toBe(2100 * 4);
    expect(brief(await radar.stats('many/r2099', 'cadence=weekly')).at(-1)).toEqual(['2027-W01', 2099, 2098]);
  });
});

describe('rankings', () => {
  const project = { type: 'server' } as const;
  const sundays = (repo: string, [w52, w53, w01]: number[]) => [
    ...days(repo, '2026-12-27', [w52 ?? 0], project),
    ...days(repo, '2027-01-03', [w53 ?? 0], project),
    ...days(repo, '2027-01-10', [w01 ?? 0], project),
  ];

  test('with nothing ranked the lists are empty', async () => {
    expect(await radar.get('/rankings/weekly')).toMatchObject({
      period: null,
      year: null,
      week: null,
      trending: [],
      byRelativeGrowth: [],
    });
  });

  test('2026-W53 and 2027-W01 rank apart, ties go by name, and growth from zero comes last', async () => {
    await radar.import([
      ...sundays('z/Alpha', [100, 110, 110]),
      ...sundays('a/beta', [10, 20, 19]),
      ...sundays('b/alpha', [100, 110, 500]),
      ...sundays('c/zero', [0, 50, 100]),
      ...days('c/unmeasured', '2027-01-03', [9999], project),
      ...days('c/candidate', '2026-12-27', [0, 0, 0, 0, 0, 0, 0, 9999]),
    ]);
    await radar.run();
    const w53 = await radar.get('/rankings/weekly?year=2026&week=53');
    expect(w53).toMatchObject({ period: '2026-12-27T16:00:00.000Z', year: 2026, week: 53 });
    expect(names(w53.trending)).toEqual(['c/zero', 'b/alpha', 'z/Alpha', 'a/beta']);
    expect(w53.byRelativeGrowth.map((row: any) => [row.rank, row.fullName, row.relativeGrowth])).toEqual([
      [1, 'a/beta', 1],
      [2, 'b/alpha', 0.1],
      [3, 'z/Alpha', 0.1],
      [4, 'c/zero', null],
    ]);
    expect(await radar.get('/rankings/weekly?date=2027-01-03')).toEqual(w53);
    expect(await radar.get('/rankings/monthly?date=2026-11-17')).toMatchObject({ year: 2026, month: 11 });
    const newest = await radar.get('/rankings/weekly?limit=3');
    expect(newest).toMatchObject({ period: '2027-01-03T16:00:00.000Z', year: 2027, week: 1 });
    expect(names(newest.trending)).toEqual(['b/alpha', 'c/zero', 'z/Alpha']);
    expect(newest.trending[0]).toEqual({
      rank: 1,
      repoId: (await radar.repo('b/alpha')).id,
      name: 'alpha',
      fullName: 'b/alpha',
      description: null,
      stars: 500,
      delta: 390,
      relativeGrowth: 390 / 110,
    });
    expect(
      (await radar.get('/rankings/periods?cadence=weekly')).periods.map((one: any) => [one.year, one.week]),
    ).toEqual([
      [2027, 1],
      [2026, 53],
    ]);
    expect((await radar.get('/rankings/weekly?year=2027&week=2')).trending).toEqual([]);
  });

  test.each([
    'weekly?year=2027&week=53',
    'weekly?week=1',
    'monthly?year=2026',
    'daily?date=2027-02-30',
    'daily?limit=101',
    'daily?year=2026&week=53',
    'weekly?month=12',
    'monthly?date=2026-12-01&year=2026&month=12',
  ])('%s is refused', async (path) => {
    expect((await radar.as(admin).get(`/api/v1/rankings/${path}`).expect(400)).body.error.code).toBe(
      'invalid_body',
    );
  });

  test('a hidden or deprecated project leaves at once, and the ETag follows', async () => {
    await radar.import(
      ['a/one', 'a/two', 'a/three'].flatMap((repo, index) =>
        days(repo, '2026-11-30', [1, 9 - index], project),
      ),
    );
    await radar.run();
    const before = await radar.as(admin).get('/api/v1/rankings/monthly').expect(200);
    expect(before.body).toMatchObject({ year: 2026, month: 12 });
    expect(before.headers['cache-control']).toMatch(/^private/);
    const again = () =>
      radar
        .as(admin)
        .get('/api/v1/rankings/monthly')
        .set('if-none-match', before.headers['etag'] ?? '');
    await again().expect(304);
    await radar.curate((await radar.repo('a/one')).classification.projectId, { status: 'hidden' });
    await radar.curate((await radar.repo('a/two')).classification.projectId, { status: 'deprecated' });
    expect((await again().expect(200)).body.trending).toMatchObject([{ rank: 1, fullName: 'a/three' }]);
  });

  test('a candidate that becomes a project brings its past periods into the rankings', async () => {
    await radar.import(days('a/one', '2027-01-01', [1, 5]));
    await radar.run();
    expect((await radar.get('/rankings/periods')).periods).toEqual([]);
    await radar.as(admin).post('/api/v1/projects').send({ repo: 'a/one' }).expect(201);
    await radar.run();
    expect(await radar.get('/rankings/daily')).toMatchObject({
      date: '2027-01-02',
      trending: [{ delta: 4 }],
    });
  });
});

describe('runs', () => {
  const failWeekly = () =>
    radar.database().query(`ALTER TABLE runs ADD CONSTRAINT broken CHECK (stage <> 'done') NOT VALID`);
  const mend = () => radar.database().query('ALTER TABLE runs DROP CONSTRAINT broken');

  test('each task announces itself in order, even with nothing new', async () => {
    const { id } = await radar.run();
    await eventually(() => expect(tasksOf(id)).toEqual(['daily', 'monthly', 'weekly']));
  });

  test('a failed task is retried, while later requests share one run behind it', async () => {
    await failWeekly();
    const first = await radar.startRun();
    const stuck = await radar.waitForRun(first.id, (run) => run.resumesAt !== null);
    expect(stuck).toMatchObject({
      status: 'running',
      stage: 'weekly',
      errors: [{ stage: 'weekly', fullName: null }],
    });
    await eventually(() => expect(tasksOf(first.id)).toEqual(['daily', 'monthly']));
    const [second, third] = await Promise.all([radar.startRun(), radar.startRun()]);
    expect(second).toMatchObject({ id: third.id, number: first.number + 1, stage: 'waiting' });
    await mend();
    await eventually(async () => {
      radar.clock.advance(5000);
      expect((await radar.get(`/radar/runs/${second.id}`)).status).toBe('completed');
    });
    await eventually(() => expect(tasksOf(first.id)).toEqual(['daily', 'monthly', 'weekly']));
  });

  test('a run that keeps failing ends as failed, and another follows within the hour', async () => {
    await radar.import(days('a/one', '2027-01-03', [1, 2], { type: 'skill' }));
    await failWeekly();
    const { id, number } = await radar.startRun();
    for (let failures = 1; failures <= 6; failures += 1) {
      const run = await radar.waitForRun(
        id,
        ({ errors, resumesAt }) =>
          errors.length === failures && Date.parse(resumesAt ?? '') > radar.clock.nowMs(),
      );
      radar.clock.set(run.resumesAt ?? '');
    }
    expect((await radar.waitForRun(id)).status).toBe('failed');
    expect((await radar.get('/rankings/weekly')).period).toBeNull();
    await mend();
    await eventually(async () => {
      radar.clock.set('2027-01-12T04:35:00Z');
      expect((await radar.get('/radar/runs?limit=1')).runs).toMatchObject([
        { number: number + 1, trigger: 'retry', status: 'completed' },
      ]);
    });
    expect((await radar.get('/rankings/weekly')).trending).toMatchObject([{ fullName: 'a/one', delta: 1 }]);
  });

  test('two replicas start one run after midnight in the platform zone', async () => {
    const replica = await radar.platform.start([service]);
    const { number } = await radar.run();
    await eventually(async () => {
      radar.clock.set('2027-01-12T16:05:00Z');
      expect((await radar.get('/radar/runs?limit=1')).runs).toMatchObject([
        { number: number + 1, trigger: 'schedule', date: '2027-01-12', status: 'completed' },
      ]);
    });
    await replica.stop();
    expect((await radar.run()).number).toBe(number + 2);
  });

  test('runs and imports are for admins', async () => {
    expect((await radar.as(testCaller()).post('/api/v1/radar/runs').expect(403)).body.error.code).toBe(
      'forbidden',
    );
    await radar.as(testCaller()).post('/api/v1/radar/imports').send({ rows: [] }).expect(403);
    await radar.as(admin).get('/api/v1/radar/runs/run_none').expect(404);
  });
});
