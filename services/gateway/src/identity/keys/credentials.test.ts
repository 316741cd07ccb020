import { createHash, createHmac } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { connectOnce } from '@sluice/database';
import {
  createTestClock,
  createTestPlatform,
  eventually,
  type TestPlatform,
  type TestProcess,
} from '@sluice/testkit';
import { asAdmin } from '../../../test/calls.ts';
import { addKey, addUser, errorOf } from '../../../test/management-client.ts';
import { gateway } from '../../service.ts';

const clock = createTestClock('2030-01-01T00:00:00Z');
let platform: TestPlatform;
let running: TestProcess;

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const outcomeOf = (response: any) => (response.ok ? `${response.status}` : errorOf(response));
const from = (address: string, secret: string) => running.publicAgent(secret).set('x-forwarded-for', address);
const me = async (secret: string, address = '192.0.2.1') =>
  outcomeOf(await from(address, secret).get('/api/v1/me'));
const makeKey = (fields: object, agent = asAdmin(running)) =>
  agent.post('/api/v1/keys').send({ name: 'k', scopes: [], ...fields });
const importKeys = (body: object) => asAdmin(running).post('/api/v1/keys/import').send(body);

beforeAll(async () => {
  platform = await createTestPlatform({
    clock,
    env: { SLUICE_TRUSTED_PROXIES: '127.0.0.1', SLUICE_SIGNING_LABEL: 'public' },
  });
  running = await platform.start([gateway]);
});
afterAll(() => platform.stop());

test('an imported key works, and nothing that is shown or signed gives it away', async () => {
  const secret = 'z9 "#,\\%';
  const { body: key } = await makeKey({ secret }).expect(201);
  await makeKey({ sha256: sha256('by-hash').toUpperCase() }).expect(201);
  expect([await me(secret), await me('by-hash')]).toEqual(['200', '200']);
  expect(key).toMatchObject({ imported: true, prefix: 'custom', secret: '' });
  const audited = await eventually(async () => {
    const { text } = await asAdmin(running).get(`/api/v1/audit-log?subjectId=${key.id}`);
    expect(text).toContain('"imported":true');
    return text;
  });
  expect(audited + JSON.stringify(key)).not.toMatch(new RegExp(`z9 |${sha256(secret)}`));
  const { body } = await running.agent('gateway').get(`/internal/v1/keys/${key.id}/signing-key`).expect(200);
  expect(body.signingKey).not.toBe(createHmac('sha256', 'public').update(sha256(secret)).digest('base64url'));
});

test('a known secret is a 409, even rotated away or revoked, and only admins import', async () => {
  const { body: key } = await makeKey({ secret: 'once' }).expect(201);
  const { body: rotated } = await asAdmin(running).post(`/api/v1/keys/${key.id}/rotate`).send({});
  await asAdmin(running).post(`/api/v1/keys/${key.id}/revoke`).expect(200);
  const { agent } = await addUser(running);
  const answers = [
    await makeKey({ sha256: sha256('once') }),
    await makeKey({ secret: rotated.secret }),
    await makeKey({ secret: 'mine' }, agent),
    await makeKey({ sha256: sha256('mine') }, agent),
    await makeKey({ secret: 'both', sha256: sha256('both') }),
    await makeKey({ secret: 'clé' }),
  ];
  expect(answers.map(errorOf)).toEqual([
    '409 key_exists',
    '409 key_exists',
    '403 forbidden',
    '403 forbidden',
    '400 invalid_body',
    '400 invalid_body',
  ]);
  expect(rotated.imported).toBe(false);
});

test('after 60 wrong short keys a right guess looks wrong, from there and for that minute only', async () => {
  for (const secret of ['in-use', 'guessed']) await makeKey({ secret }).expect(201);
  const guesser = '198.51.100.7';
  expect(await me('in-use', guesser)).toBe('200');
  await Promise.all(Array.from({ length: 60 }, (_, n) => me(`guess-${n}`, guesser)));
  expect([await me('guessed', guesser), await me('in-use', guesser), await me('guessed')]).toEqual([
    '404 not_found',
    '200',
    '200',
  ]);
  clock.advance(60_000);
  expect(await me('guessed', guesser)).toBe('200');
});

test('a batch stores all or nothing, lists its faults in a dry run, and can be repeated', async () => {
  const { account } = await addUser(running);
  await addUser(running, { externalId: 'taken' });
  await makeKey({ secret: 'of-the-admin' }).expect(201);
  const keys = [
    { email: 'new@sluice.test', secret: 'batch-1' },
    {
      email: 'New@sluice.test',
      sha256: sha256('batch-2'),
      externalId: 'crm-1',
      accountName: 'New',
      perDay: 7,
    },
    { email: account.email, secret: 'batch-3', externalId: 'crm-2', allowedCidrs: ['203.0.113.0/24'] },
  ];
  const faulty = [
    ...keys,
    { email: account.email, secret: 'of-the-admin' },
    { email: 'other@sluice.test', secret: 'batch-4', externalId: 'taken' },
    ...Array.from({ length: 21 }, (_, n) => ({ email: 'many@sluice.test', secret: `many-${n}` })),
  ];
  const { body: dry } = await importKeys({ keys: faulty, createAccounts: true, dryRun: true }).expect(200);
  expect(dry.faults.map(({ index, field }: any) => `${index} ${field}`)).toEqual([
    '3 secret',
    '4 externalId',
    '25 email',
  ]);
  expect(errorOf(await importKeys({ keys: faulty, createAccounts: true }))).toBe('409 key_exists');
  expect((await importKeys({ keys }).expect(400)).body.error.detail).toMatch(/^keys\[0\]\.email: no account/);
  expect(await me('batch-1')).toBe('404 not_found');

  const run = async () => (await importKeys({ keys, createAccounts: true }).expect(200)).body;
  expect(await run()).toEqual({ imported: 3, existing: 0, createdAccounts: 1, faults: [] });
  expect(await run()).toEqual({ imported: 0, existing: 3, createdAccounts: 0, faults: [] });
  const { body: second } = await running.publicAgent('batch-2').get('/api/v1/me');
  expect(second).toMatchObject({ account: { name: 'New', externalId: 'crm-1' }, key: { perDay: 7 } });
  expect(await me('batch-3')).toBe('403 address_not_allowed');
  expect((await asAdmin(running).get('/api/v1/accounts?q=crm-2')).body.accounts).toMatchObject([
    { id: account.id },
  ]);
  await asAdmin(running).post(`/api/v1/keys/${second.key.id}/revoke`).expect(200);
  expect(errorOf(await importKeys({ keys }))).toBe('409 key_exists');
});

test('an outside id belongs to one account, until it is cleared', async () => {
  const [{ account: first }, { account: second }] = [
    await addUser(running, { externalId: 'one' }),
    await addUser(running),
  ];
  const set = async ({ id }: any, externalId: string | null) =>
    outcomeOf(await asAdmin(running).patch(`/api/v1/accounts/${id}`).send({ externalId }));
  const twin = await asAdmin(running)
    .post('/api/v1/accounts')
    .send({ email: 'twin@sluice.test', name: 'Twin', externalId: 'one' });
  expect([errorOf(twin), await set(second, 'one'), await set(first, null), await set(second, 'one')]).toEqual(
    ['409 external_id_taken', '409 external_id_taken', '200', '200'],
  );
});

test("an owner narrows an admin's ranges, and gets no further by editing, rotating or making keys", async () => {
  const { account, key: free } = await addUser(running);
  const key = await addKey(running, account.id, { allowedCidrs: ['203.0.113.0/24'] });
  const owner = from('203.0.113.5', key.secret);
  const set = async (allowedCidrs: string[] | null) =>
    outcomeOf(await owner.patch(`/api/v1/keys/${key.id}`).send({ allowedCidrs }));
  expect([
    await me(key.secret, '::ffff:203.0.113.200'),
    await me(key.secret, '203.0.113.5, 192.0.2.1'),
  ]).toEqual(['200', '403 address_not_allowed']);
  for (const wider of [[], null, ['203.0.112.0/23'], ['203.0.113.5', '::/0']])
    expect(await set(wider)).toBe('403 forbidden');
  expect([
    await set(['203.0.113.0/28']),
    await me(key.secret, '203.0.113.200'),
    await set(['203.0.113.0/24']),
  ]).toEqual(['200', '403 address_not_allowed', '200']);

  expect(errorOf(await makeKey({ allowedCidrs: [] }, owner))).toBe('403 forbidden');
  expect(errorOf(await owner.post(`/api/v1/keys/${free.id}/rotate`).send({}))).toBe('403 forbidden');
  const { body: made } = await makeKey({}, owner).expect(201);
  const { body: rotated } = await owner.post(`/api/v1/keys/${key.id}/rotate`).send({}).expect(200);
  expect([await me(made.secret), await me(rotated.secret)]).toEqual([
    '403 address_not_allowed',
    '403 address_not_allowed',
  ]);
  await asAdmin(running).patch(`/api/v1/keys/${key.id}`).send({ allowedCidrs: [] }).expect(200);
  expect(await me(rotated.secret)).toBe('200');
});

test('ranges are refused while a gateway runs that would ignore them', async () => {
  const old = await connectOnce(String(platform.env['DATABASE_URL']), 'test');
  await old.query("SET application_name = 'sluice gateway'");
  const allowedCidrs = ['192.0.2.0/24'];
  const { body: key } = await makeKey({});
  const answers = [
    await makeKey({ allowedCidrs }),
    await asAdmin(running).patch(`/api/v1/keys/${key.id}`).send({ allowedCidrs }),
    await importKeys({ keys: [{ email: key.accountEmail, secret: 'early', allowedCidrs }] }),
  ];
  await old.end();
  expect(answers.map(errorOf)).toEqual(Array(3).fill('409 upgrade_incomplete'));
});
