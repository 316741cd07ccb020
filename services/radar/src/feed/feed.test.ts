import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { resolveFilter, type RepoFilter } from '@sluice/contracts/public';
import { testCaller } from '@sluice/testkit';
import { startFakeGitHub, type FakeGitHub } from '@sluice/testkit/github';
import fc from 'fast-check';
import { admin, days, startRadar, type PageRequest, type Radar } from '../../test/start-radar.ts';

const [alice, bob, carol] = [testCaller(), testCaller(), testCaller()];
let github: FakeGitHub;
let radar: Radar;

beforeAll(async () => {
  github = await startFakeGitHub();
  radar = await startRadar('2027-01-12T12:00:00Z', github.env);
});
afterAll(async () => {
  await radar.platform.stop();
  await github.close();
});

const submit = async (caller = alice, repo: string) =>
  (await radar.as(caller).post('/api/v1/repos').send({ repo })).body.repo.id;
const instant = (date: string) => `${date}T00:00:00.000Z`;

async function readAll(request: PageRequest) {
  const pages = [await radar.page(request)];
  for (let cursor = pages[0]?.nextCursor; cursor; cursor = pages.at(-1)?.nextCursor)
    pages.push(await radar.page({ ...request, cursor }));
  return pages;
}

describe('the filter', () => {
  const ids: Record<string, string> = {};

  beforeAll(async () => {
    await radar.import([
      ...days('p/client', '2027-01-11', [1], { type: 'client', categoryCode: 'tools' }),
      ...days('p/skill', '2027-01-11', [1], { type: 'skill' }),
      ...days('p/server', '2027-01-11', [1], { type: 'server', categoryCode: '数据' }),
      ...days('p/hidden', '2027-01-11', [1], { type: 'client', categoryCode: 'secret' }),
      ...days('c/listed', '2027-01-11', [1]),
    ]);
    for (const name of ['u/alice', 'u/bob', 'c/service']) github.add(name);
    await submit(alice, 'u/alice');
    await submit(bob, 'u/bob');
    await submit(bob, 'p/hidden');
    await submit(bob, 'p/server');
    await submit(testCaller({ tier: 'service' }), 'c/service');
    for (const caller of [alice, bob])
      for (const repo of (await radar.get('/repos', caller)).repos) ids[repo.fullName] = repo.id;
    await radar.curate((await radar.repo('p/hidden')).classification.projectId, { status: 'hidden' });
    await radar.run();
  });

  function list(filter: RepoFilter, caller = alice) {
    const query = new URLSearchParams(Object.entries(filter).map(([name, value]) => [name, String(value)]));
    return radar.get(`/repos?${query.toString()}`, caller);
  }
  const rulesOf = (repos: any[]) => Object.fromEntries(repos.map((repo) => [repo.fullName, repo.matchedBy]));
  const off = { includeOwnSubmissions: false, includePlatformProjects: false, includeUncurated: false };
  const projects = {
    'p/client': 'platformProject',
    'p/skill': 'platformProject',
    'p/server': 'platformProject',
  };
  const candidates = { 'c/listed': 'uncurated', 'c/service': 'uncurated' };

  test.each<[string, RepoFilter, object]>([
    ['own submissions alone', { ...off, includeOwnSubmissions: true }, { 'u/alice': 'ownSubmission' }],
    ['platform projects alone', { ...off, includePlatformProjects: true }, projects],
    ['categories alone', { ...off, categoryCodes: ['数据', 'secret'] }, { 'p/server': 'categoryCodes' }],
    [
      'types alone',
      { ...off, projectTypes: ['client', 'skill'] },
      { 'p/client': 'projectTypes', 'p/skill': 'projectTypes' },
    ],
    ['uncurated alone', { ...off, includeUncurated: true }, { ...candidates, 'u/alice': 'uncurated' }],
    ['nothing switched on', off, {}],
    [
      'no filter, so both derived defaults are on',
      {},
      { ...projects, ...candidates, 'u/alice': 'ownSubmission' },
    ],
    [
      'a type turns both off',
      { projectTypes: ['skill'] },
      { 'p/skill': 'projectTypes', 'u/alice': 'ownSubmission' },
    ],
    [
      'a category turns both off',
      { categoryCodes: ['tools'] },
      { 'p/client': 'categoryCodes', 'u/alice': 'ownSubmission' },
    ],
    [
      'a category comes before a type',
      { ...off, categoryCodes: ['tools'], projectTypes: ['client'] },
      { 'p/client': 'categoryCodes' },
    ],
    [
      'a platform project comes before both',
      { ...off, includePlatformProjects: true, categoryCodes: ['tools'] },
      projects,
    ],
    [
      'uncurated beside a type',
      { ...off, projectTypes: ['skill'], includeUncurated: true },
      { 'p/skill': 'projectTypes', ...candidates, 'u/alice': 'uncurated' },
    ],
  ])('%s', async (_name, filter, expected) => {
    const { repos, total } = await list(filter);
    expect(rulesOf(repos)).toEqual(expected);
    expect(total).toBe(repos.length);
  });

  test('repoIds bypasses the other rules, but not visibility', async () => {
    const repoIds = [ids['p/skill'], ids['u/bob'], ids['p/hidden'], 'repo_unknown'] as string[];
    const filters = { repoIds, includePlatformProjects: true };
    expect(rulesOf((await list(filters)).repos)).toEqual({ 'p/skill': 'repoIds' });
    expect(rulesOf((await list(filters, bob)).repos)).toEqual({ 'p/skill': 'repoIds', 'u/bob': 'repoIds' });
    const { body } = await radar.as(alice).post('/api/v1/repos/preview-filter').send({ filters }).expect(200);
    expect(body).toMatchObject({ matchedRepos: 1, unmatchedRepoIds: repoIds.slice(1).sort() });
  });

  test('an own submission comes first, unless its project is hidden', async () => {
    expect(rulesOf((await list({ projectTypes: ['server'] }, bob)).repos)).toEqual({
      'p/server': 'ownSubmission',
      'u/bob': 'ownSubmission',
    });
    expect((await radar.repo('p/hidden', bob)).classification).toMatchObject({
      isPlatformProject: false,
      status: 'hidden',
    });
  });

  test('what an account may not see is answered like what does not exist', async () => {
    const missing = await radar.as(alice).get('/api/v1/repos/u%2Fnobody').expect(404);
    for (const path of ['u%2Fbob', ids['u/bob'], `${ids['u/bob']}/stats`, 'p%2Fhidden']) {
      expect((await radar.as(alice).get(`/api/v1/repos/${path}`).expect(404)).body).toEqual(missing.body);
    }
    expect((await radar.get('/repos?q=BOB', alice)).total).toBe(0);
    expect((await radar.get('/repos?q=BOB', bob)).total).toBe(1);
    expect((await radar.get('/categories', alice)).categories).toEqual(['tools', '数据']);
    expect((await radar.get('/projects?status=hidden')).projects).toMatchObject([
      { fullName: 'p/hidden', slug: 'p-hidden' },
    ]);
  });

  test('a list is paged in repoId order', async () => {
    const first = await radar.get('/repos?limit=4', alice);
    const second = await radar.get(`/repos?limit=4&cursor=${first.nextCursor}`, alice);
    const listed = [...first.repos, ...second.repos].map((repo) => repo.id);
    expect(listed).toEqual([...new Set<string>(listed)].sort());
    expect([listed.length, second.total, second.nextCursor]).toEqual([6, 6, null]);
  });

  test('a list, a count and a page agree on every filter, for each account that shares the page', async () => {
    const filters = fc.record(
      {
        repoIds: fc.oneof(fc.constant([]), fc.constant([]), fc.subarray(Object.values(ids))),
        categoryCodes: fc.subarray(['tools', '数据', 'secret']),
        projectTypes: fc.subarray(['client', 'skill', 'server'] as const),
        includeOwnSubmissions: fc.boolean(),
        includePlatformProjects: fc.boolean(),
        includeUncurated: fc.boolean(),
      },
      { requiredKeys: [] },
    );
    const callers = fc.shuffledSubarray([alice, bob, carol, admin], { minLength: 4 });
    await fc.assert(
      fc.asyncProperty(filters, callers, async (filter, shuffled) => {
        const window = { mode: 'batch', afterRun: 0, throughRun: 1, watermark: null } as const;
        const page = await radar.page({
          filters: filter,
          window,
          accountIds: shuffled.map(({ accountId }) => accountId),
        });
        expect(page.accountIds[0]).toBe(shuffled[0]?.accountId);
        for (const caller of shuffled.filter(({ accountId }) => page.accountIds.includes(accountId))) {
          const { repos, total } = await list(filter, caller);
          const summary = { accountId: caller.accountId, filters: resolveFilter(filter), cadence: 'daily' };
          const { body } = await radar.as().post('/internal/v1/feed/matches').send(summary).expect(200);
          expect(rulesOf(page.entries)).toEqual(rulesOf(repos));
          expect(body).toMatchObject({
            matchedRepos: total,
            earliestPeriod: total > 0 ? instant('2027-01-11') : null,
          });
        }
      }),
      { seed: 6, numRuns: 40 },
    );
  });

  test('accounts share a page unless their submissions make it differ', async () => {
    const accountIds = [carol, alice, bob, admin].map(({ accountId }) => accountId);
    expect(await radar.page({ accountIds })).toMatchObject({
      accountIds: [carol.accountId, admin.accountId],
      otherAudiences: [[alice.accountId], [bob.accountId]],
    });
    expect(await radar.page({ accountIds: [alice.accountId, bob.accountId, ...accountIds] })).toMatchObject({
      accountIds: [alice.accountId],
      otherAudiences: [[carol.accountId, admin.accountId], [bob.accountId]],
    });
    expect(
      (await radar.page({ accountIds, filters: { ...off, projectTypes: ['server'] } })).accountIds,
    ).toEqual(accountIds);
  });
});

describe('pages', () => {
  beforeEach(() => radar.clear());

  const rowsOf = (entries: any[]) =>
    entries.flatMap((entry) =>
      entry.daily.map(
        (row: any) => `${entry.fullName} ${row.date.slice(5)}${row.backfill ? ' backfill' : ''}`,
      ),
    );

  async function nextBatch(afterRun: number, watermark: string, request: PageRequest = {}) {
    const { number } = await radar.run();
    const window = { mode: 'batch', afterRun, throughRun: number, watermark: instant(watermark) } as const;
    return { number, ...(await radar.page({ window, ...request })) };
  }

  test('a batch holds what changed, and marks what lies behind the watermark', async () => {
    await radar.import([
      ...days('a/one', '2027-01-01', [1, 2, 3, 4]),
      ...days('a/two', '2027-01-01', [1, 2, 3, 4]),
    ]);
    const { number } = await radar.run();
    expect(await nextBatch(number, '2027-01-04')).toMatchObject({
      reposJson: '[]',
      newestPeriod: null,
      nextCursor: null,
    });
    await radar.import([...days('a/one', '2027-01-02', [0]), ...days('a/one', '2027-01-05', [5])]);
    const page = await nextBatch(number, '2027-01-04');
    expect(rowsOf(page.entries)).toEqual(['a/one 01-02 backfill', 'a/one 01-03 backfill', 'a/one 01-05']);
    expect(page).toMatchObject({ counts: { repos: 1, periods: 3 }, newestPeriod: instant('2027-01-05') });
    expect(rowsOf((await nextBatch(page.number, '2027-01-04', { filters: {} })).entries)).toEqual([
      'a/one 01-05',
    ]);
  });

  test('what a later run publishes waits for that run', async () => {
    await radar.import(days('a/one', '2027-01-01', [1, 2]));
    const { number } = await radar.run();
    await radar.import(days('a/one', '2027-01-02', [7, 8]));
    await radar.run();
    const batch = await radar.page({
      window: { mode: 'batch', afterRun: 0, throughRun: number, watermark: null },
    });
    expect(rowsOf(batch.entries)).toEqual(['a/one 01-01']);
    expect(rowsOf((await nextBatch(number, '2027-01-01')).entries)).toEqual(['a/one 01-02', 'a/one 01-03']);
    expect(
      rowsOf(
        (await radar.page({ window: { mode: 'snapshot', throughRun: number, afterPeriod: null } })).entries,
      ),
    ).toEqual(['a/one 01-02']);
  });

  test('a project that was hidden for a while, between two runs, is sent whole', async () => {
    await radar.import(days('a/one', '2027-01-01', [1, 2], { type: 'skill' }));
    const { number } = await radar.run();
    const { projectId } = (await radar.repo('a/one')).classification;
    await radar.curate(projectId, { status: 'hidden' });
    expect(
      (await radar.page({ window: { mode: 'batch', afterRun: 0, throughRun: number, watermark: null } }))
        .entries,
    ).toEqual([]);
    await radar.curate(projectId, { status: 'active' });
    expect(rowsOf((await nextBatch(number, '2027-01-02')).entries)).toEqual([
      'a/one 01-01 backfill',
      'a/one 01-02 backfill',
    ]);
  });

  test('a submission brings history to that account, and only if it makes the match', async () => {
    await radar.import(days('a/one', '2027-01-01', [1], { type: 'skill' }));
    const { number } = await radar.run();
    await submit(alice, 'a/one');
    const accountIds = [alice.accountId, bob.accountId];
    const narrow = await nextBatch(number, '2027-01-01', {
      accountIds,
      filters: { projectTypes: ['client'] },
    });
    expect([narrow.accountIds, rowsOf(narrow.entries)]).toEqual([
      [alice.accountId],
      ['a/one 01-01 backfill'],
    ]);
    expect((await nextBatch(number, '2027-01-01', { accountIds })).entries).toEqual([]);
  });

  test('repositories that only a later run changed take no room in a page', async () => {
    const names = ['a/r0', 'a/r1', 'a/r2', 'a/r3', 'a/r4', 'a/r5'];
    await radar.import(names.flatMap((name) => days(name, '2027-01-01', [1])));
    const throughRun = (await radar.run()).number;
    await radar.import(['a/r0', 'a/r1', 'a/r2', 'a/r5'].flatMap((name) => days(name, '2027-01-01', [2])));
    await radar.run();
    const pages = await readAll({
      maxRepos: 1,
      window: { mode: 'batch', afterRun: 0, throughRun, watermark: null },
    });
    expect(pages.map(({ entries }) => rowsOf(entries))).toEqual([['a/r3 01-01'], ['a/r4 01-01']]);
  });

  test('an account with very many submissions is matched like any other', async () => {
    await radar.import(
      Array.from({ length: 1200 }, (_, index) => days(`a/r${index}`, '2027-01-01', [1])).flat(),
    );
    await radar
      .database()
      .query('INSERT INTO submissions SELECT $1, no, NULL, now() FROM repos ORDER BY no LIMIT 1100', [
        alice.accountId,
      ]);
    expect((await radar.get('/repos?includeUncurated=false&limit=1', alice)).total).toBe(1100);
  });

  test('scopes choose the parts of an entry', async () => {
    await radar.import([
      ...days('a/one', '2027-01-03', [10, 15], { type: 'skill' }),
      ...days('a/two', '2027-01-03', [1, 3], { type: 'skill' }),
    ]);
    const page = await nextBatch(0, '2026-01-01', { scopes: ['repos.rankings', 'repos.metadata'] });
    const { id, classification } = await radar.repo('a/one');
    expect(page).toMatchObject({ counts: { repos: 2, periods: 0 }, newestPeriod: instant('2027-01-04') });
    expect(page.entries[0]).toEqual({
      repoId: id,
      fullName: 'a/one',
      matchedBy: 'platformProject',
      classification,
      metadata: expect.objectContaining({ url: 'https://github.com/a/one', stars: 15 }),
      rankings: {
        daily: { period: instant('2027-01-04'), date: '2027-01-04', trending: 1, byRelativeGrowth: 2 },
        weekly: { period: instant('2027-01-04'), yearWeek: '2027-W01', trending: 1, byRelativeGrowth: 2 },
        monthly: null,
      },
    });
  });

  test('a snapshot holds each latest period, and can wait for a newer one', async () => {
    await radar.import([...days('a/one', '2027-01-03', [1, 2]), ...days('a/two', '2027-01-03', [1])]);
    const throughRun = (await radar.run()).number;
    const snapshot = (afterPeriod: string) =>
      readAll({
        cadence: 'weekly',
        maxRepos: 1,
        window: { mode: 'snapshot', throughRun, afterPeriod: instant(afterPeriod) },
      });
    expect(
      (await snapshot('2026-12-28')).map(({ entries }) => entries[0]?.weekly?.map((row) => row.yearWeek)),
    ).toEqual([['2027-W01'], ['2026-W53']]);
    expect(await snapshot('2027-01-04')).toMatchObject([{ reposJson: '[]' }]);
  });

  test('a sample keeps a match that has no rows yet', async () => {
    await radar.import(days('a/one', '2027-01-03', [1]));
    expect((await radar.page({})).entries).toMatchObject([{ fullName: 'a/one', daily: [] }]);
  });

  test('under any limits each row comes once and in order, and only a repository too big for a page is split', async () => {
    const lengths = [3, 200, 1, 40, 40, 40, 1, 170, 2];
    await radar.import(
      lengths.flatMap((length, index) =>
        days(
          `a/r${index}`,
          '2026-01-01',
          Array.from({ length }, (_, day) => day),
          { type: 'skill', categoryCode: '分类'.repeat(50) },
        ),
      ),
    );
    const window = {
      mode: 'batch',
      afterRun: 0,
      throughRun: (await radar.run()).number,
      watermark: instant('2026-02-01'),
    } as const;
    const whole = await radar.page({ window });
    expect(whole.counts).toEqual({ repos: 9, periods: 497 });
    const exact = Buffer.byteLength(whole.reposJson);
    expect((await readAll({ window, maxBytes: exact })).length).toBe(1);
    expect((await readAll({ window, maxBytes: exact - 1 })).length).toBe(2);
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 16_384, max: 50_000 }),
        fc.integer({ min: 1, max: 9 }),
        async (maxBytes, maxRepos) => {
          const pages = await readAll({ window, maxBytes, maxRepos });
          const entries = pages.flatMap((page) => page.entries);
          expect(rowsOf(entries)).toEqual(rowsOf(whole.entries));
          expect(
            pages.filter(
              (page) =>
                Buffer.byteLength(page.reposJson) > maxBytes ||
                page.entries.length > maxRepos ||
                page.entries.length === 0,
            ),
          ).toEqual([]);
          const isSplit = (repoId: string) => entries.filter((entry) => entry.repoId === repoId).length > 1;
          expect(whole.entries.map(({ repoId }) => isSplit(repoId))).toEqual(
            whole.entries.map((entry) => Buffer.byteLength(JSON.stringify([entry])) > maxBytes),
          );
        },
      ),
      { seed: 6, numRuns: 15 },
    );
  });
});
