import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { serviceNames } from '@sluice/contracts/core';
import { startStack } from '@sluice/infra/stack';
import { eventually } from '@sluice/testkit';
import { readFileSync } from 'node:fs';
import supertest from 'supertest';

const alertRules = readFileSync(new URL('../../../../infra/alerts.yml', import.meta.url), 'utf8');
const scrape = async (replica) =>
  (await supertest(replica.internalUrl).get('/metrics').timeout(15_000).expect(200)).text;
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
let stack;

beforeAll(async () => {
  const env = {
    KAFKA_BROKERS: process.env.SLUICE_TEST_KAFKA_BROKERS,
    SLUICE_GATEWAY_WORKERS: '2',
    SLUICE_STOP_DELAY_SECONDS: '0',
  };
  stack = await startStack({ env, startServices: false });
});
afterAll(() => stack?.stop());

test('each bundle starts with its peers and Redis down, exports what the alerts use, and drains', async () => {
  await stack.redis.stop();
  const exported = [];
  for (const service of serviceNames) {
    const [replica] = stack.replicasOf(service);
    await replica.start();
    await supertest(replica.internalUrl).get('/healthz').expect(200);
    exported.push(...captures(await eventually(() => scrape(replica)), /^# TYPE (\w+)/gm));
    await replica.stop();
    expect(readFileSync(replica.logPath, 'utf8')).toContain(`"service":"${service}","msg":"stopped"`);
  }
  await stack.redis.start();
  expect(exported).toEqual(expect.arrayContaining(captures(alertRules, /\b(sluice_\w+?)(?:_count)?\b/g)));
});

test('gateway workers are scraped as one, and one that is killed or frozen is replaced', async () => {
  const [gateway] = stack.replicasOf('gateway');
  await gateway.start();
  const workerPids = () =>
    readFileSync(`/proc/${gateway.pid()}/task/${gateway.pid()}/children`, 'utf8').match(/\d+/g);
  const expectBothScraped = async () =>
    expect(new Set(captures(await scrape(gateway), /^sluice_outbox_rows\{.*worker="(\d)"/gm))).toEqual(
      new Set(['0', '1']),
    );

  await eventually(expectBothScraped, 60_000);
  const [killed] = workerPids();
  process.kill(Number(killed), 'SIGKILL');
  await eventually(() => expect(workerPids()).not.toContain(killed));
  await eventually(expectBothScraped, 60_000);

  const [frozen] = workerPids();
  process.kill(Number(frozen), 'SIGSTOP');
  // Each port hands the frozen worker one connection before it is passed over.
  const texts = [scrape(gateway), scrape(gateway)];
  expect(new Set(captures(await Promise.any(texts), /^sluice_outbox_rows\{.*worker="(\d)"/gm)).size).toBe(1);
  await eventually(() => expect(workerPids()).not.toContain(frozen));
  await Promise.allSettled(texts);
  await eventually(expectBothScraped, 60_000);
  await gateway.ready();
  await eventually(() =>
    supertest(stack.url).get('/api/v1/me').auth(stack.env.SLUICE_ADMIN_KEY, { type: 'bearer' }).expect(200),
  );

  const pids = workerPids();
  await gateway.stop();
  expect(pids).toHaveLength(2);
  for (const pid of pids) expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
});
