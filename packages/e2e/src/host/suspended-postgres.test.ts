import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { gateway } from '@sluice/gateway';
import { startLocalPostgres } from '@sluice/local-postgres';
import { subscriptionApproval } from '@sluice/subscription-approval';
import { createTestPlatform, eventually, startReceiver } from '@sluice/testkit';
import { adminAgent } from '../../test/callers.ts';

const dataDir = await mkdtemp(join(tmpdir(), 'sluice-suspended-'));
const postgres = await startLocalPostgres({ dataDir, durable: false });
const upstream = await startReceiver();
const platform = await createTestPlatform({
  env: { DATABASE_URL: postgres.url, SLUICE_LOG_LEVEL: 'silent' },
});
const app = await platform.start([gateway, subscriptionApproval]);
const admin = adminAgent(app);

afterAll(async () => {
  await Promise.all([platform.stop(), upstream.close()]);
  await postgres.stop('crash');
  await rm(dataDir, { recursive: true });
});

async function whileSuspended(work: () => Promise<void>) {
  const database = app.database('gateway');
  // With connections to spare, no new one is on its way when the server stops taking them.
  await Promise.all([1, 2, 3].map(() => database.query('SELECT pg_sleep(0.05)')));
  const signalled = [postgres.pid];
  process.kill(postgres.pid, 'SIGSTOP');
  try {
    for (const { pid } of await database.query(
      "SELECT pid FROM pg_stat_activity WHERE application_name LIKE 'sluice%'",
    ))
      if (process.kill(pid, 'SIGSTOP')) signalled.push(pid);
    await work();
  } finally {
    for (const pid of signalled) process.kill(pid, 'SIGCONT');
  }
}

test('routes and readiness answer 503, metrics and published APIs go on, and all recovers', async () => {
  const api = { slug: 'weather', name: 'Weather', access: 'key', upstreams: { production: upstream.url } };
  await admin.post('/api/v1/apis').send(api).expect(201);
  await admin.get('/apis/weather').expect(200);

  await whileSuspended(async () => {
    const internal = app.agent('subscription-approval');
    const answers = await Promise.all([
      ...Array.from({ length: 20 }, () => admin.get('/api/v1/apis')),
      admin.get('/api/v1/accounts'),
      admin.post('/api/v1/keys').send({ name: 'new', scopes: ['repos:read'] }),
      app.publicAgent().post('/api/v1/auth/sign-in').send({ email: 'a@sluice.test', password: 'x' }),
      internal.get('/readyz'),
    ]);
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([503]));
    await internal.get('/metrics').expect(200);
    await admin.get('/apis/weather').expect(200);
  });
  await eventually(() => admin.get('/api/v1/apis').expect(200));
  await eventually(() => admin.get('/api/v1/accounts').expect(200));
});

test('a statement that takes long on a server that answers is left alone', async () => {
  expect(await app.database('gateway').query('SELECT 1 AS done FROM pg_sleep(7)')).toEqual([{ done: 1 }]);
});
