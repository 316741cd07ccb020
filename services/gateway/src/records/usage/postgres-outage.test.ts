import { randomUUID } from 'node:crypto';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { openDatabase, type Database } from '@sluice/database';
import { createLogger, systemClock } from '@sluice/service-kit';
import { createTestPlatform, eventually, startReceiver, type TestProcess } from '@sluice/testkit';
import { Registry } from 'prom-client';
import { asAdmin, call, countBy, makeKey, metricOf, subscribe } from '../../../test/calls.ts';
import { dependencies, requestWith } from '../../../test/policies.ts';
import { createAuthenticator, notFound, Presented } from '../../calls/authenticate.ts';
import { createIssuerCache } from '../../replica/issuer-cache.ts';
import { createKeyCache } from '../../replica/key-cache.ts';
import { createCallMetrics } from '../../metrics.ts';
import { gateway as definition } from '../../service.ts';
import { createUsageRecorder } from './recorder.ts';

const logger = createLogger('silent');
const platform = await createTestPlatform({ env: { SLUICE_LOG_LEVEL: 'silent' } });
const upstream = await startReceiver();
const server = openDatabase({
  url: String(process.env['SLUICE_TEST_DATABASE_URL']),
  schema: 'public',
  poolSize: 1,
  logger,
});
let gateway: TestProcess;

beforeAll(async () => {
  gateway = await platform.start([definition]);
});

afterAll(async () => {
  await platform.stop();
  await Promise.all([upstream.close(), server.close()]);
});

async function whileDatabaseIsDown(work: () => Promise<void>) {
  const name = new URL(String(platform.env['DATABASE_URL'])).pathname.slice(1);
  await server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await server.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [name]);
  await eventually(async () =>
    expect(await server.query('SELECT FROM pg_stat_activity WHERE datname = $1', [name])).toEqual([]),
  );
  await work().finally(() => server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`));
  await eventually(() => gateway.database('gateway').query('SELECT 1'));
}

const statisticsOf = (grantId: string) =>
  eventually(
    async () =>
      (await gateway.agent('gateway').get(`/internal/v1/grants/${grantId}/statistics`).expect(200)).body.days,
  );

test('keys in use go on, a flood of unknown keys is refused with no query, and no statistic is lost', async () => {
  const unused = await makeKey(gateway);
  const { api, key, grant } = await subscribe(gateway, upstream.url, { dailyQuota: 20 });
  const burst = async (length: number, keyOf: () => { secret: string }) => {
    const answers = await Promise.all(
      Array.from({ length }, () => call(gateway, api.path, { key: keyOf() })),
    );
    return countBy(answers, ({ status }) => status);
  };
  const stranger = () => ({ secret: `mcp_radar_${randomUUID()}` });
  await Promise.all([burst(1, () => key), burst(1, stranger)]);
  const reads = await metricOf(gateway, 'sluice_gateway_key_reads_total');

  await whileDatabaseIsDown(async () => {
    expect(await burst(300, stranger)).toEqual({ 404: 300 });
    expect(await burst(30, () => key)).toEqual({ 200: 19, 429: 11 });
    expect(await burst(1, () => unused)).toEqual({ 503: 1 });
    await gateway.agent('gateway').get('/readyz').expect(200);
  });
  expect(await metricOf(gateway, 'sluice_gateway_key_reads_total')).toBe(reads);
  const days = await statisticsOf(grant.id);
  expect(days.reduce((sum: number, day: any) => sum + day.calls, 0)).toBe(31);
  expect(await burst(1, () => unused)).toEqual({ 403: 1 });
});

test('200,000 unknown keys leave nothing in memory', async () => {
  const keys = createKeyCache({
    connection: gateway.database('gateway'),
    maxKeys: 100_000,
    onRead() {},
    logger,
  });
  await keys.find('0');
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // Synchronous throughout, so nothing else in the process allocates between the two readings.
  function bytesKeptBy(take: (presented: Presented) => unknown) {
    collect();
    const before = process.memoryUsage().heapUsed;
    for (let n = 0; n < 200_000; n += 1) take(new Presented(`an-unknown-key-${n}`, true));
    collect();
    return process.memoryUsage().heapUsed - before;
  }
  const answers = new Set();
  const issuers = createIssuerCache(gateway.database('gateway'), systemClock, logger);
  const { atRoute } = createAuthenticator({ keys, issuers, addresses: dependencies.addresses, logger });
  const request = requestWith();
  expect(bytesKeptBy((presented) => answers.add(atRoute(presented, request, 0)))).toBeLessThan(1_000_000);
  expect([...answers]).toEqual([notFound]);
  // The measure does notice one number kept for each.
  const remembered = new Set();
  expect(bytesKeptBy(({ hash }) => remembered.add(parseInt(hash.slice(0, 13), 16)))).toBeGreaterThan(
    1_000_000,
  );
  expect([remembered.size, keys.find('0')]).toEqual([200_000, undefined]);
  // On a busy machine the loop stood still long enough for PostgreSQL to end this process's sessions.
  for (const database of [server, gateway.database('gateway')])
    await eventually(() => database.query('SELECT 1'));
});

function recorderOn(database: Database) {
  const metrics = createCallMetrics(new Registry(), 100, systemClock);
  const recorder = createUsageRecorder({ database, metrics, maxBufferedRows: 5, clock: systemClock, logger });
  const [grantId, apiId] = [`sub_${randomUUID()}`, `api_${randomUUID()}`];
  const made = {
    timeMs: Date.now(),
    requestId: 'r',
    keyId: 'k',
    apiId,
    apiSlug: 'a',
    clientAddress: '127.0.0.1',
    latencyUs: 1500,
    upstreamUs: 1000,
    target: null,
    cause: null,
    errorCode: null,
    grantId,
    plan: '',
    environment: 'production',
  };
  const record = (calls: number) => {
    for (let n = 0; n < calls; n += 1)
      recorder.apiCall('2030-01-01', {
        ...made,
        method: 'GET',
        path: '/"{a,\\b}"/é',
        status: 200,
        bytes: 10,
        durationUs: 1500,
      });
  };
  const logged = async () => (await asAdmin(gateway).get(`/api/v1/calls?apiId=${apiId}`)).body.calls;
  return { recorder, metrics, grantId, record, logged };
}

test("the log's buffer is bounded and counts its drops, while the statistics keep every call", async () => {
  const { recorder, metrics, grantId, record, logged } = recorderOn(gateway.database('gateway'));
  await whileDatabaseIsDown(async () => {
    record(3);
    await expect(recorder.flush()).rejects.toThrow();
    record(9);
  });
  await eventually(() => recorder.flush());
  expect(await statisticsOf(grantId)).toMatchObject([{ calls: 12, bytes: 120, averageLatencyMs: 1.5 }]);
  expect((await logged()).map(({ path }: any) => path)).toEqual(Array(5).fill('/"{a,\\b}"/é'));
  expect((await metrics.droppedLogRows.get()).values[0]?.value).toBe(7);
});

test('a batch whose commit was not confirmed counts once', async () => {
  const database = gateway.database('gateway');
  let confirm = false;
  const { recorder, grantId, record, logged } = recorderOn({
    ...database,
    transaction: (work) =>
      database.transaction(work).then((result) => (confirm ? result : Promise.reject(new Error('lost')))),
  });
  record(2);
  await expect(recorder.flush()).rejects.toThrow('lost');
  confirm = true;
  record(1);
  await recorder.flush();
  expect([await statisticsOf(grantId), (await logged()).length]).toMatchObject([[{ calls: 3 }], 3]);
});

test('the key cache is bounded, and drops a row that a change overtook on its way', async () => {
  const database = gateway.database('gateway');
  const [first, second] = [await makeKey(gateway), await makeKey(gateway)];
  const hashOf = async ({ id }: { id: string }) =>
    (await database.query('SELECT key_hash FROM api_keys WHERE id = $1', [id]))[0]?.['key_hash'];
  let afterRead = async () => {};
  const keys = createKeyCache({
    connection: {
      query: (text, values) =>
        database.query(text, values).finally(() => (text.includes('grants') ? afterRead() : undefined)),
    },
    maxKeys: 1,
    onRead() {},
    logger,
  });
  const settled = async (hash: string): Promise<any> => {
    const found = keys.find(hash);
    return found instanceof Promise ? found.then(() => settled(hash)) : found;
  };
  afterRead = async () => {
    afterRead = async () => {};
    await database.query('UPDATE api_keys SET per_minute = 7 WHERE id = $1', [first.id]);
    keys.forget({ keyIds: [first.id], accountIds: [], apiIds: [] });
  };
  expect((await settled(await hashOf(first))).perMinute).toBe(7);
  await settled(await hashOf(second));
  const evicted = keys.find(await hashOf(first));
  expect(evicted).toBeInstanceOf(Promise);
  await evicted;
});
