import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { auditRecorded, callbackRequested } from '@sluice/contracts/events';
import { eventually, startReceiver, testCaller } from '@sluice/testkit';
import { startFakeGitHub, type FakeGitHub } from '@sluice/testkit/github';
import { admin, days, startRadar, type Radar } from '../../test/start-radar.ts';

const user = testCaller();
let github: FakeGitHub;
let radar: Radar;

beforeAll(async () => {
  github = await startFakeGitHub();
  radar = await startRadar('2027-01-12T01:00:00Z', { ...github.env, SLUICE_LOG_LEVEL: 'silent' });
});
beforeEach(async () => {
  Object.assign(github, { secondaryLimit: undefined, intercept: undefined, reposWithinResources: Infinity });
  github.allowances.rest.remaining = github.allowances.graphql.remaining = 5000;
  github.requests.length = 0;
  // Past any limit that the test before has met, and still on the same day.
  await radar.travelTo(new Date(radar.clock.nowMs() + 600_000).toISOString());
  await radar.clear();
});
afterAll(async () => {
  await radar.platform.stop();
  await github.close();
});

const register = (body: object, caller = user) => radar.as(caller).post('/api/v1/repos').send(body);
const publish = (body: object, caller = user) => radar.as(caller).post('/api/v1/projects').send(body);
const refusal = async (request: PromiseLike<{ status: number; body: any }>) => {
  const { status, body } = await request;
  return `${status} ${body.error?.code}`;
};
const policyRefusal =
  "The 'strict' organization forbids access via a fine-grained personal access tokens if the token's lifetime is greater than 366 days.";
const nowSeconds = () => radar.clock.nowMs() / 1000;

describe('registration', () => {
  test('the first request creates, and later ones make submitters without asking GitHub', async () => {
    github.add('Octo/Cat', { stars: 42, description: '猫\0' });
    const { body } = await register({ url: ' https://www.github.com/octo/cat.git/ ' }).expect(201);
    expect(body).toEqual({
      ok: true,
      repo: { id: expect.any(String), full_name: 'Octo/Cat', stars: 42 },
      created: true,
      projectCount: 0,
    });
    const other = testCaller();
    await radar.as(other).get(`/api/v1/repos/${body.repo.id}`).expect(404);
    expect((await register({ repo: 'OCTO/CAT' }, other).expect(200)).body).toEqual({
      ...body,
      created: false,
    });
    expect(await radar.repo('octo/cat', other)).toMatchObject({
      description: '猫',
      homepage: null,
      license: 'MIT',
      topics: ['synthetic'],
    });
    expect(github.requests).toHaveLength(1);
  });

  test('faults are reported in order, before GitHub is asked', async () => {
    expect(await refusal(register({ type: null, url: 5, extra: 1 }))).toBe('400 type_not_accepted');
    for (const body of [
      {},
      [],
      { url: 5 },
      { url: 'bad', extra: 1 },
      { url: 'a/b', repo: 'a/b' },
      { url: 'a/\0' },
      { url: 'bad', callbackUrl: 'https://example.com' },
    ]) {
      expect(await refusal(register(body))).toBe('400 invalid_body');
    }
    expect(await refusal(register({ url: 'https://github.com.example.org/a/b' }))).toBe('400 invalid_url');
    expect(await refusal(publish({ repo: 'just-a-name' }))).toBe('400 invalid_url');
    expect(github.requests).toEqual([]);
  });

  test.each(['deleted', 'private', 'taken-down', 'blocked'] as const)(
    'a %s repository is an invalid_url',
    async (state) => {
      github.add(`gone/${state}`, { state });
      expect(await refusal(register({ repo: `gone/${state}` }))).toBe('400 invalid_url');
    },
  );

  test('concurrent requests, under an old and a new name, make one row', async () => {
    github.rename(github.add('race/old'), 'race/new');
    const answers = await Promise.all(
      ['race/old', 'race/new', 'race/old', 'race/new'].map((repo) => register({ repo }, testCaller())),
    );
    expect(answers.filter(({ status }) => status === 201)).toHaveLength(1);
    expect(new Set(answers.map(({ body }) => `${body.repo.id} ${body.repo.full_name}`)).size).toBe(1);
  });

  test('a project is created once, and a repeat leaves it as it is', async () => {
    github.add('a-b/c', { description: 'Synthetic' });
    github.add('a/b-c');
    const { body } = await publish({ url: 'git@github.com:a-b/c.git', categoryCode: 'tools' }).expect(201);
    expect(body).toMatchObject({
      ok: true,
      status: 'created',
      repo: { full_name: 'a-b/c' },
      project: {
        name: 'c',
        slug: 'a-b-c',
        type: 'application',
        status: 'active',
        description: 'Synthetic',
        categoryCode: 'tools',
      },
    });
    expect((await publish({ repo: 'a-b/c', type: 'skill' }).expect(200)).body).toEqual({
      ...body,
      status: 'existing',
    });
    expect((await register({ repo: 'a-b/c' })).body.projectCount).toBe(1);
    expect((await publish({ repo: 'a/b-c' }).expect(201)).body.project.slug).toMatch(/^a-b-c~\d+$/);
    expect((await radar.curate(body.project.id, { type: 'skill', categoryCode: null })).body).toEqual({
      ...body.project,
      version: 2,
      type: 'skill',
      categoryCode: null,
    });
    await eventually(() => {
      const audited = radar.platform
        .published(auditRecorded)
        .filter(({ data }) => data.subjectId === body.project.id);
      expect(audited.map(({ data }) => data.action)).toEqual(['project.created', 'project.updated']);
    });
  });

  test('a project that cannot be stored is a 502 that leaves nothing', async () => {
    github.add('half/made');
    await radar.database().query('ALTER TABLE repos ADD CONSTRAINT broken CHECK (project_id IS NULL)');
    expect(await refusal(publish({ repo: 'half/made' }))).toBe('502 create_failed');
    await radar.database().query('ALTER TABLE repos DROP CONSTRAINT broken');
    expect((await radar.get('/repos', user)).total).toBe(0);
  });

  test('a callback needs the second scope and a public address, and its secret travels sealed', async () => {
    github.add('call/back');
    const body = {
      repo: 'call/back',
      callbackUrl: 'https://receiver.example/hook',
      callbackSecret: 'sixteen-letters!',
    };
    expect(await refusal(register(body, testCaller({ scopes: ['repos:write'] })))).toBe(
      '403 insufficient_scope',
    );
    expect(
      (await register({ ...body, callbackUrl: 'http://127.0.0.1/hook' }).expect(400)).body.error.detail,
    ).toContain('SLUICE_CALLBACK_ALLOW_CIDRS');
    await register({ ...body, callbackSecret: 'short' }).expect(400);
    const repoId = (await register(body).expect(201)).body.repo.id;
    await eventually(() =>
      expect(radar.platform.published(callbackRequested)).toMatchObject([
        { data: { event: 'repo.registered', repoId, created: true } },
      ]),
    );
    expect(JSON.stringify(radar.platform.published(callbackRequested))).not.toContain(body.callbackSecret);
  });

  test.each([
    [
      'the primary limit',
      () => Object.assign(github.allowances.rest, { remaining: 0, resetSeconds: nowSeconds() + 90 }),
      '90',
    ],
    [
      'a secondary limit as 403',
      () => (github.secondaryLimit = { status: 403, retryAfterSeconds: 30 }),
      '30',
    ],
    ['a secondary limit as 429, with no advice', () => (github.secondaryLimit = { status: 429 }), '60'],
  ])('%s gives 503, and GitHub is left alone until it lifts', async (name, limit, retryAfter) => {
    const repo = github.add(`limited/${name.length}`).fullName;
    limit();
    const { body, headers } = await register({ repo }).expect(503);
    expect([body.error.code, headers['retry-after']]).toEqual(['github_unavailable', retryAfter]);
    await register({ repo }).expect(503);
    expect(github.requests).toHaveLength(1);
    github.secondaryLimit = undefined;
    github.allowances.rest.remaining = 10;
    radar.clock.advance(Number(retryAfter) * 1000);
    await register({ repo }).expect(201);
  });

  test("a token that a policy refuses is named as the cause, without the operator's addresses", async () => {
    const addresses = '192.0.2.7 2001:db8::7 https://github.com/settings/personal-access-tokens/7';
    github.add('strict/new', { policyRefusal: `${policyRefusal} ${addresses}` });
    const { detail } = (await register({ repo: 'strict/new' }).expect(503)).body.error;
    expect(detail).toContain("refuses this server's GITHUB_TOKEN for strict/new");
    expect(detail.split('GitHub says: ')[1]).toBe(`${policyRefusal} … … …`);
    await register({ repo: github.add('lenient/new').fullName }).expect(201);
  });

  test('a fault at GitHub gives 503, and a redirect to another host is not followed', async () => {
    const elsewhere = await startReceiver();
    for (const answer of [
      { status: 500, body: {} },
      { status: 401, body: {} },
      { status: 200, body: 'a proxy page' },
      { status: 301, body: {}, headers: { location: elsewhere.url } },
    ]) {
      github.intercept = () => answer;
      expect(await refusal(register({ repo: 'some/repo' }))).toBe('503 github_unavailable');
    }
    await elsewhere.close();
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('collection', () => {
  const totals = async (fullName: string) =>
    (await radar.stats(fullName)).map((row: any) => `${row.date.slice(8)}: ${row.totalStars}`);

  async function track(owner: string, count: number) {
    const repos = Array.from({ length: count }, (_, index) =>
      github.add(`${owner}/r${index}`, { stars: index }),
    );
    await radar.import(repos.flatMap(({ fullName }) => days(fullName, '2027-01-10', [0])));
    return repos;
  }

  test('a run samples what has no row for yesterday, many to a request', async () => {
    await track('many', 120);
    Object.assign(github.byName('many/r7') ?? {}, {
      forks: 2,
      watchers: 3,
      openIssues: 4,
      openPullRequests: 1,
    });
    await radar.import(days('many/r0', '2027-01-11', [99]));
    expect(await radar.run()).toMatchObject({ status: 'completed', errors: [], progress: { sampled: 119 } });
    expect((await radar.stats('many/r7')).at(-1)).toMatchObject({
      date: '2027-01-11',
      totalStars: 7,
      deltaStars: 7,
      totalForks: 2,
      totalWatchers: 3,
      totalOpenIssues: 5,
    });
    expect(await totals('many/r0')).toEqual(['10: 0', '11: 99']);
    await radar.run();
    expect(github.requests).toHaveLength(3);
  });

  test('deleted, blocked, private and broken repositories stop no others', async () => {
    const repos = await track('mixed', 50);
    (['deleted', 'taken-down', 'private', 'broken'] as const).forEach((state, index) =>
      Object.assign(repos[index] ?? {}, { state, description: 'not for us' }),
    );
    const run = await radar.run();
    expect(run).toMatchObject({ status: 'completed', progress: { sampled: 46, unavailable: 3, missed: 1 } });
    expect(run.errors.map(({ fullName }) => fullName)).toEqual([
      'mixed/r0',
      'mixed/r1',
      'mixed/r2',
      'mixed/r3',
    ]);
    expect(await radar.repo('mixed/r2')).toMatchObject({ availability: 'unavailable', description: null });
    expect([await totals('mixed/r2'), await totals('mixed/r49')]).toEqual([['10: 0'], ['10: 0', '11: 49']]);
  });

  test('a repository whose organisation refuses the token is missed, not unavailable, and a later run fills its day', async () => {
    const [strict] = await track('strict', 3);
    Object.assign(strict ?? {}, { policyRefusal, stars: 9 });
    expect(await radar.run()).toMatchObject({
      progress: { sampled: 2, unavailable: 0, missed: 1 },
      errors: [
        {
          fullName: 'strict/r0',
          message: `GitHub refuses GITHUB_TOKEN for this repository: ${policyRefusal}`,
        },
      ],
    });
    expect((await radar.repo('strict/r0')).availability).toBe('unfetched');
    Object.assign(strict ?? {}, { policyRefusal: undefined });
    radar.clock.advance(3_600_000);
    await eventually(async () => expect(await totals('strict/r0')).toEqual(['10: 0', '11: 9']));
    await radar.run();
  });

  test.each([
    { status: 403, body: { message: policyRefusal } },
    { status: 200, body: { errors: [{ type: 'FORBIDDEN', message: policyRefusal }] } },
  ])('a policy that refuses the whole query with $status spoils no other repository', async (answer) => {
    await track(`whole${answer.status}`, 12);
    await track(`beside${answer.status}`, 2);
    github.intercept = ({ body }) => (body.includes('whole') ? answer : undefined);
    const run = await radar.run();
    expect(run.progress).toMatchObject({ sampled: 2, unavailable: 0, missed: 12 });
    expect(run.errors[0]?.message).toContain(policyRefusal);
    github.intercept = undefined;
    await radar.run();
  });

  test('a refused field loses neither the day nor what is stored', async () => {
    const repo = github.add('field/some', { stars: 5, forks: 2, watchers: 3, openIssues: 4 });
    await register({ repo: 'field/some' }, admin);
    repo.refusedFields = ['licenseInfo', 'repositoryTopics', 'watchers', 'pullRequests'];
    const run = await radar.run();
    expect(run.progress).toMatchObject({ sampled: 1, unavailable: 0, missed: 1 });
    expect(run.errors.map(({ message }) => message)).toEqual([
      'GitHub withheld licenseInfo, repositoryTopics, watchers, pullRequests; the rest is stored: Resource not accessible by personal access token',
    ]);
    expect(await radar.stats('field/some')).toMatchObject([
      { totalStars: 5, totalForks: 2, totalWatchers: null, totalOpenIssues: null },
    ]);
    expect(await radar.repo('field/some')).toMatchObject({
      availability: 'available',
      license: 'MIT',
      topics: ['synthetic'],
    });
  });

  test('without its stars a sample is missed', async () => {
    Object.assign((await track('starless', 1))[0] ?? {}, { refusedFields: ['stargazerCount'] });
    expect((await radar.run()).progress).toMatchObject({ sampled: 0, unavailable: 0, missed: 1 });
    await radar.clear();
    await radar.run();
  });

  test('what a query had no resources for is asked for again', async () => {
    await track('heavy', 50);
    github.reposWithinResources = 20;
    expect(await radar.run()).toMatchObject({ errors: [], progress: { sampled: 50 } });
  });

  test('a run waits for the primary limit, and goes on where it stopped after a restart', async () => {
    await track('waits', 120);
    const resetSeconds = nowSeconds() + 300;
    github.allowances.graphql = { remaining: 1, resetSeconds };
    const { id } = await radar.startRun();
    expect(await radar.waitForRun(id, (run) => run.resumesAt !== null)).toMatchObject({
      stage: 'collect',
      resumesAt: new Date(resetSeconds * 1000).toISOString(),
      progress: { done: 50, total: 120 },
    });
    await radar.restart();
    github.allowances.graphql.remaining = 10;
    radar.clock.advance(300_000);
    expect(await radar.waitForRun(id)).toMatchObject({
      status: 'completed',
      errors: [],
      progress: { sampled: 120 },
    });
    expect(github.requests).toHaveLength(3);
  });

  test('a secondary limit reported with status 200 doubles the wait each time', async () => {
    await track('secondary', 1);
    github.secondaryLimit = { status: 200 };
    const { id } = await radar.startRun();
    for (const waitMs of [60_000, 120_000]) {
      const { resumesAt } = await radar.waitForRun(
        id,
        (run) => Date.parse(run.resumesAt ?? '') > radar.clock.nowMs(),
      );
      expect(Date.parse(resumesAt ?? '') - radar.clock.nowMs()).toBe(waitMs);
      if (waitMs === 120_000) github.secondaryLimit = undefined;
      radar.clock.advance(waitMs);
    }
    expect((await radar.waitForRun(id)).progress.sampled).toBe(1);
  });

  test('with GitHub down a run ranks what is stored, and a later one fills the day', async () => {
    await track('down', 60);
    github.intercept = () => ({ status: 502, body: {} });
    const { id } = await radar.startRun();
    await eventually(async () => {
      radar.clock.advance(1000);
      expect((await radar.get(`/radar/runs/${id}`)).status).toBe('completed');
    });
    expect((await radar.get(`/radar/runs/${id}`)).progress.missed).toBe(60);
    expect(await totals('down/r59')).toEqual(['10: 0']);
    github.intercept = undefined;
    radar.clock.advance(3_600_000);
    await eventually(async () => expect(await totals('down/r59')).toEqual(['10: 0', '11: 59']));
    await radar.run();
  });

  test('a renamed repository keeps its id, also when two swap names', async () => {
    const [left, right] = [github.add('swap/left', { stars: 1 }), github.add('swap/right', { stars: 2 })];
    const leftId = (await register({ repo: 'swap/left' }, admin)).body.repo.id;
    await register({ repo: 'swap/right' }, admin);
    github.rename(left, 'swap/right');
    github.rename(right, 'swap/left');
    await radar.run();
    expect(await radar.repo('swap/right')).toMatchObject({ id: leftId, stars: 1 });
    expect([await totals('swap/right'), await totals('swap/left')]).toEqual([['11: 1'], ['11: 2']]);
  });

  test('an import under a former name is merged into the known repository, and its id still works', async () => {
    github.rename(github.add('moved/old', { stars: 30 }), 'moved/new');
    const knownId = (await register({ repo: 'moved/new' })).body.repo.id;
    await radar.import([
      ...days('moved/old', '2027-01-09', [10, 11, 12], { type: 'skill' }),
      ...days('moved/new', '2027-01-10', [20]),
    ]);
    await radar.run();
    const importedId = (await radar.repo('moved/old')).id;
    await radar.travelTo('2027-01-13T01:00:00Z');
    await radar.run();
    expect(await totals('moved/new')).toEqual(['09: 10', '10: 20', '11: 30', '12: 30']);
    expect(await radar.repo('moved/old')).toMatchObject({
      id: knownId,
      fullName: 'moved/new',
      classification: { projectType: 'skill' },
    });
    expect((await radar.get(`/repos/${importedId}`)).repo.id).toBe(knownId);
    expect(await radar.get(`/repos?repoIds=${importedId}`)).toMatchObject({
      total: 1,
      repos: [{ id: knownId }],
    });
    expect((await radar.get('/rankings/daily?date=2027-01-10')).trending).toMatchObject([
      { repoId: knownId, delta: 10 },
    ]);
  });

  test('without a token a known repository still registers, and an unknown one gives 503', async () => {
    await radar.restart({ GITHUB_TOKEN: '' });
    await track('offline', 1);
    await register({ repo: 'offline/r0' }).expect(200);
    expect(await refusal(register({ repo: 'offline/other' }))).toBe('503 github_unavailable');
    expect(await radar.run()).toMatchObject({ status: 'completed', errors: [] });
    expect(github.requests).toEqual([]);
  });
});
