import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { connectOnce, openDatabase } from '@sluice/database';
import { gateway } from '@sluice/gateway';
import { startPgBouncer } from '@sluice/infra';
import { startLocalPostgres } from '@sluice/local-postgres';
import { createLogger } from '@sluice/service-kit';
import { subscriptionApproval } from '@sluice/subscription-approval';
import { createTestDatabase, createTestPlatform, eventually, testAdmin } from '@sluice/testkit';

const logger = createLogger('silent');
const stops = [];
afterAll(async () => {
  for (const stop of stops.toReversed()) await stop();
});

async function firstRow(url: string, text: string) {
  const database = openDatabase({ url, schema: 'gateway', poolSize: 1, logger });
  return (await database.query(text).finally(() => database.close()))[0];
}

async function startOn(url: string) {
  const platform = await createTestPlatform({ env: { DATABASE_URL: url } });
  stops.push(() => platform.stop());
  return platform.start([gateway, subscriptionApproval]);
}

async function expectToServe(url: string) {
  const running = await startOn(url);
  const admin = running.publicAgent(testAdmin.key);
  const api = { slug: 'tides', name: 'Tides', access: 'key', upstreams: { production: 'http://127.0.0.1' } };
  await admin.post('/api/v1/apis').send(api).expect(201);
  expect((await admin.get('/api/v1/apis').expect(200)).body.apis).toMatchObject([{ slug: 'tides' }]);
  await running.stop();
}

const settings = `SELECT current_schema() AS schema, current_setting('TimeZone') AS zone,
  current_setting('jit') AS jit, current_setting('work_mem') AS memory`;

test("a URL's own options hold, beside Sluice's search path and zone", async () => {
  const options = encodeURIComponent('-c work_mem=7MB -c search_path=public -c TimeZone=Asia/Tokyo');
  const url = `${await createTestDatabase()}?options=${options}`;
  await expectToServe(url);
  expect(await firstRow(url, settings)).toEqual({
    schema: 'gateway',
    zone: 'UTC',
    jit: 'off',
    memory: '7MB',
  });
});

describe('PgBouncer', () => {
  async function pooled(...lines: string[]) {
    const pooler = await startPgBouncer(await createTestDatabase(), lines);
    stops.push(() => pooler.stop());
    return pooler.url;
  }

  test('in session mode carries migrations, queries and notifications', async () => {
    const url = await pooled('pool_mode = session', 'default_pool_size = 40');
    await expectToServe(url);
    expect(await firstRow(url, settings)).toMatchObject({ schema: 'gateway', zone: 'UTC', jit: 'off' });

    const database = openDatabase({ url, schema: 'gateway', poolSize: 1, logger });
    let calls = 0;
    database.notifications.on('synthetic', () => (calls += 1));
    stops.push(() => database.close());
    await eventually(() => expect(calls).toBe(1));
    await firstRow(url, "SELECT pg_notify(current_schema(), 'synthetic')");
    await eventually(() => expect(calls).toBe(2));
  });

  test.each([
    ['pool_mode = transaction'],
    ['pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 2'],
    ['pool_mode = statement'],
  ])('with %j is refused at start, with the cure', async (lines) => {
    await expect(startOn(await pooled(lines))).rejects.toThrow('use session mode (pool_mode = session)');
  });
});

describe('sslmode', () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-tls-'));
  const [own, other] = [join(folder, 'own.crt'), join(folder, 'other.crt')];
  let tlsUrl, plainUrl;

  const outcomeOf = (url: string) =>
    firstRow(url, 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()').then(
      ({ ssl }) => (ssl ? 'encrypted' : 'plain'),
      (error) => error.code ?? error.message,
    );

  beforeAll(async () => {
    stops.push(() => rmSync(folder, { recursive: true }));
    const postgres = await startLocalPostgres({ dataDir: folder, durable: false });
    stops.push(() => postgres.stop());
    const { uid, gid } = statSync(join(folder, 'cluster'));
    for (const file of [own, other]) {
      const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost';
      execFileSync('openssl', [...request.split(' '), '-keyout', `${file}.key`, '-out', file], {
        stdio: 'pipe',
      });
      chownSync(`${file}.key`, uid, gid);
      chmodSync(file, 0o644);
    }
    const client = await connectOnce(postgres.url, 'test');
    for (const setting of [`ssl_cert_file = '${own}'`, `ssl_key_file = '${own}.key'`, 'ssl = on'])
      await client.query(`ALTER SYSTEM SET ${setting}`);
    await client.query('SELECT pg_reload_conf()').finally(() => client.end());
    [tlsUrl, plainUrl] = [postgres.url, await createTestDatabase()];
    await eventually(() => firstRow(`${tlsUrl}?sslmode=no-verify`, 'SELECT 1'));
  });

  const untrusted = 'DEPTH_ZERO_SELF_SIGNED_CERT';
  test.each([
    ['sslmode=disable', 'plain'],
    ['sslmode=prefer', 'encrypted'],
    ['sslmode=require', 'encrypted'],
    ['sslmode=require&uselibpqcompat=true', 'encrypted'],
    ['sslmode=require&sslrootcert=OWN', 'encrypted'],
    ['sslmode=require&sslrootcert=OTHER', untrusted],
    ['sslmode=require&sslrootcert=system', untrusted],
    ['sslmode=verify-ca', untrusted],
    ['sslmode=verify-ca&sslrootcert=OWN', 'encrypted'],
    ['sslmode=verify-ca&sslrootcert=OTHER', untrusted],
    ['sslmode=verify-full', untrusted],
    ['sslmode=verify-full&sslrootcert=OWN', 'ERR_TLS_CERT_ALTNAME_INVALID'],
    ['sslmode=verify-full&sslrootcert=OWN&host=localhost', 'encrypted'],
  ])('%s, to a server with its own certificate for localhost: %s', async (query, expected) => {
    expect(await outcomeOf(`${tlsUrl}?${query.replace('OWN', own).replace('OTHER', other)}`)).toBe(expected);
  });

  test.each([
    ['allow', 'plain'],
    ['prefer', 'plain'],
    ['require', 'The server does not support SSL connections'],
    ['verify-ca', 'The server does not support SSL connections'],
  ])('%s, to a server without TLS: %s', async (mode, expected) => {
    expect(await outcomeOf(`${plainUrl}?sslmode=${mode}`)).toBe(expected);
  });
});
