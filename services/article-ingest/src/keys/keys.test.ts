import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { auditRecorded } from '@sluice/contracts/events';
import { eventually, schemaDrift, testCaller } from '@sluice/testkit';
import { article, event, type TestKey } from '../../test/events.ts';
import { startIngest, type Ingest } from '../../test/start-ingest.ts';

let ingest: Ingest;
beforeAll(async () => void (ingest = await startIngest()));
afterAll(() => ingest.platform.stop());

const statusOf = async (key: TestKey, nonce?: string) =>
  (await ingest.post(key, event([article()]), nonce)).status;
const act = (key: TestKey, action: string, body = {}) =>
  ingest.admin.post(`/api/v1/ingest-keys/${key.id}/${action}`).send(body);

test('the Prisma model matches the migrations', async () => {
  expect(await schemaDrift(new URL('../../prisma/', import.meta.url), ingest.database)).toEqual([]);
});

test('only an admin manages ingest keys', async () => {
  await ingest.running
    .agent('article-ingest', testCaller())
    .post('/api/v1/ingest-keys')
    .send({ name: 'x' })
    .expect(403);
});

test('a secret is in no list, table or audit entry', async () => {
  const key = await ingest.newKey();
  const rotated = (await act(key, 'rotate', { overlapSeconds: 60 }).expect(200)).body;
  await act(key, 'revoke').expect(200);
  const audit = () =>
    ingest.platform.published(auditRecorded).filter(({ data }) => data.subjectId === key.id);
  await eventually(() =>
    expect(audit().map(({ data }) => data.action)).toEqual([
      'ingest_key.created',
      'ingest_key.rotated',
      'ingest_key.revoked',
    ]),
  );
  const listed = (await ingest.admin.get('/api/v1/ingest-keys').expect(200)).body;
  expect(listed.ingestKeys[0]).toMatchObject({ id: key.id, perMinute: 600 });
  const everything = JSON.stringify([
    listed,
    audit(),
    await ingest.database.query('SELECT * FROM ingest_keys'),
  ]);
  expect(everything).not.toContain(key.secret);
  expect(everything).not.toContain(rotated.secret);
});

test('after a rotation the old secret works only for the overlap', async () => {
  const first = await ingest.newKey();
  const second = (await act(first, 'rotate', { overlapSeconds: 60 })).body;
  expect([await statusOf(first), await statusOf(second)]).toEqual([200, 200]);
  ingest.clock.advance(60_000);
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  const third = (await act(first, 'rotate')).body;
  expect([await statusOf(second), await statusOf(third)]).toEqual([401, 200]);
});

test('a revoked key signs nothing and cannot be rotated back to life', async () => {
  const key = await ingest.newKey();
  await act(key, 'revoke').expect(200);
  expect(await statusOf(key)).toBe(401);
  expect((await act(key, 'rotate').expect(409)).body.error.code).toBe('ingest_key_revoked');
  await act({ ...key, id: 'none' }, 'revoke').expect(404);
});

test('the limit is a rolling minute that replays do not use up', async () => {
  const key = await ingest.newKey({ perMinute: 2 });
  expect([await statusOf(key, 'n'), await statusOf(key, 'n')]).toEqual([200, 409]);
  ingest.clock.advance(40_000);
  expect(await statusOf(key)).toBe(200);
  const refused = await ingest.post(key, event([article()]));
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '20']);
  ingest.clock.advance(20_000);
  expect([await statusOf(key), await statusOf(key)]).toEqual([200, 429]);
  await ingest.admin.patch(`/api/v1/ingest-keys/${key.id}`).send({ perMinute: 3 }).expect(200);
  expect(await statusOf(key)).toBe(200);
});

test('nonces are forgotten after hours and event ids after 90 days; articles stay', async () => {
  const key = await ingest.newKey();
  await ingest.send(key, [article()]);
  const count = async (table: string) =>
    (await ingest.database.query(`SELECT 1 FROM ${table} WHERE key_id = $1`, [key.id])).length;
  ingest.clock.advance(4 * 3_600_000);
  await eventually(async () =>
    expect([await count('nonces'), await count('accepted_events')]).toEqual([0, 1]),
  );
  ingest.clock.advance(90 * 86_400_000);
  await eventually(async () => expect(await count('accepted_events')).toBe(0));
  expect(await ingest.list({ source: key.id })).toHaveLength(1);
});

test('an edit from an old version is refused; edits and rotation raise the version, and use does not', async () => {
  const key = await ingest.newKey();
  const path = `/api/v1/ingest-keys/${key.id}`;
  expect(await statusOf(key)).toBe(200);
  await ingest.admin.patch(path).send({ perMinute: 5, version: 1 }).expect(200);
  const stale = await ingest.admin.patch(path).send({ name: 'Late', perMinute: 600, version: 1 }).expect(409);
  expect(stale.body.error.code).toBe('stale_version');
  expect((await ingest.admin.get(path)).body).toMatchObject({ name: 'test', perMinute: 5, version: 2 });
  expect((await act(key, 'rotate')).body.version).toBe(3);
  expect((await ingest.admin.patch(path).send({ name: 'Unchecked' })).body.version).toBe(4);
  expect((await ingest.admin.patch(path).send({ version: 4 })).body.version).toBe(4);
  expect((await act(key, 'revoke')).body.version).toBe(5);
});
