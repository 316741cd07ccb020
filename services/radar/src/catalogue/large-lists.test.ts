import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { admin, days, startRadar, type Radar } from '../../test/start-radar.ts';

// Searches and totals take short cuts that only many rows bring into play.

let radar: Radar;
const namesOf = (rows: { fullName: string }[]) => rows.map(({ fullName }) => fullName).toSorted();

beforeAll(async () => {
  radar = await startRadar('2027-01-12T12:00:00Z');
  await radar.import([
    ...days('Old/Rare_One', '2027-01-11', [1], { type: 'client', categoryCode: 'tools' }),
    ...days('old/rare-two', '2027-01-11', [1]),
    ...days('rar/are', '2027-01-11', [1], { type: 'client' }),
  ]);
  await radar.import(Array.from({ length: 300 }, (_, n) => days(`common/n${n}`, '2027-01-11', [1])).flat());
});
afterAll(() => radar.platform.stop());

test.each([
  ['RARE', ['Old/Rare_One', 'old/rare-two'], ['Old/Rare_One']],
  ['e_o', ['Old/Rare_One'], ['Old/Rare_One']],
  ['r/', ['rar/are'], ['rar/are']],
  ['absent', [], []],
])('a search for %s finds the repositories and projects whose name holds it', async (q, repos, projects) => {
  const found = await radar.get(`/repos?q=${q}`);
  expect([namesOf(found.repos), found.total]).toEqual([repos, repos.length]);
  expect(namesOf((await radar.get(`/projects?q=${q}`)).projects)).toEqual(projects);
});

test('a search for a common word counts every match', async () => {
  expect((await radar.get('/repos?q=common&limit=1')).total).toBe(300);
});

test('totals follow curation and removal', async () => {
  const matched = async (filters: object) =>
    (await radar.as(admin).post('/api/v1/repos/preview-filter').send({ filters }).expect(200)).body
      .matchedRepos;
  const totals = () =>
    Promise.all([{}, { projectTypes: ['client'] }, { categoryCodes: ['tools'] }].map(matched));
  const projectOf = async (name: string) => (await radar.repo(name)).classification.projectId;
  expect(await totals()).toEqual([303, 2, 1]);

  await radar.curate(await projectOf('rar/are'), { type: 'skill', categoryCode: 'tools' });
  expect(await totals()).toEqual([303, 1, 2]);
  await radar.curate(await projectOf('old/rare_one'), { status: 'hidden' });
  expect(await totals()).toEqual([302, 0, 1]);
  await radar.import(days('common/n1', '2027-01-11', [1], { type: 'client' }));
  expect(await totals()).toEqual([302, 1, 1]);
  await radar.clear();
  expect(await totals()).toEqual([0, 0, 0]);
});
