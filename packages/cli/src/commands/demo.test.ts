import { expect, jest, test } from '@jest/globals';
import { startAbsentPeer } from '@sluice/testkit';
import { mkdirSync, readdirSync } from 'node:fs';
import supertest from 'supertest';
import { useSluiceCommand } from '../../test/sluice-process.ts';

jest.setTimeout(180_000);
const absent = new URL(await startAbsentPeer());
const sluice = useSluiceCommand();

test("the demo plays the main job, ignores the user's database and deletes its data", async () => {
  mkdirSync(sluice.path('temporary'));
  const env = { TMPDIR: sluice.path('temporary'), DATABASE_URL: `postgres://nobody@${absent.host}/none` };
  const { code, stdout, stderr } = await sluice.run(['demo'], env);
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /40021[^]*celsius: 18[^]*40023[^]*event: 'data\.updated'[^]*created: 1[^]*duplicate: 1/,
  );
  // The migration library makes an empty cache folder of this name when it loads.
  expect(
    readdirSync(sluice.path('temporary'), { recursive: true }).filter((name) => name !== 'jiti'),
  ).toEqual([]);
});

test('commands find the instance on the data folder, and keep its key from any other address', async () => {
  const running = await sluice.start();
  expect((await sluice.run(['sample-data'])).stdout).toMatch(
    /^Loaded synthetic data: 40 repositories .* 8 articles\.\n$/,
  );
  const { body } = await supertest(running.url)
    .get('/api/v1/rankings/weekly?limit=100')
    .auth(running.key, { type: 'bearer' })
    .expect(200);
  expect(body.trending).toHaveLength(32);
  expect(await sluice.run(['dead-letters', 'list'])).toEqual({ code: 0, stdout: '', stderr: '' });
  expect((await sluice.run(['sample-data', '--url', absent.origin])).stderr).toContain(
    'An API key is needed',
  );
});
