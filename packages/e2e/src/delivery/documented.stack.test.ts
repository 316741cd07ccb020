import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { pushHeaders } from '@sluice/contracts/signing';
import { deliveryDispatcher } from '@sluice/delivery-dispatcher';
import { gateway } from '@sluice/gateway';
import { findFreePort } from '@sluice/local-postgres';
import { createKafkaBus, kafkaSettingsSchema } from '@sluice/messaging';
import { createLogger } from '@sluice/service-kit';
import {
  createTestPlatform,
  eventually,
  startReceiver,
  type TestPlatform,
  type TestProcess,
} from '@sluice/testkit';
import { createUser } from '../../test/callers.ts';
import { allowLoopback } from './test/push-world.ts';

const page = readFileSync(new URL('../../../../docs/pushes.md', import.meta.url), 'utf8');
const samples = (language: string) =>
  [...page.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))].map(([, code]) => code);

const kafka = {
  KAFKA_BROKERS: process.env['SLUICE_TEST_KAFKA_BROKERS'],
  KAFKA_TOPIC_PREFIX: `${randomUUID()}.`,
  KAFKA_PARTITIONS: '1',
};
let platform: TestPlatform;
let app: TestProcess;

beforeAll(async () => {
  platform = await createTestPlatform({ env: { ...allowLoopback, ...kafka } });
  app = await platform.start([gateway, deliveryDispatcher]);
});
afterAll(() => platform.stop());

test.each([
  ['Node', process.execPath, ['--input-type=module', '-e', samples('js')[0]]],
  ['Python', 'python3', ['-c', samples('python')[0]]],
])('the documented commands and %s receiver work as written', async (_name, command, args) => {
  const { key, agent } = await createUser(app);
  const PORT = String(await findFreePort());
  const url = `http://127.0.0.1:${PORT}/`;
  const env = {
    PATH: process.env['PATH'],
    SLUICE_URL: app.publicUrl,
    SLUICE_KEY: key.secret,
    CALLBACK_URL: url,
  };
  const run = async (script: string) =>
    JSON.parse((await promisify(execFile)('sh', ['-c', script], { env })).stdout);
  const [subscribe, publish] = samples('sh');
  const { id, signingKey } = await run(subscribe);

  const receiver = spawn(command, args, { env: { ...env, PORT, SIGNING_KEY: signingKey }, timeout: 60_000 });
  let printed = '';
  receiver.stdout.on('data', (chunk) => (printed += chunk));
  try {
    await eventually(() => fetch(url, { method: 'POST' }));
    const [{ eventId }] = (await run(publish)).events;
    const path = `/api/v1/subscriptions/${id}/deliveries/${eventId}`;
    const { body } = await eventually(async () => {
      const delivery = (await agent.get(path)).body;
      expect(delivery).toMatchObject({ status: 'delivered', httpStatus: 204 });
      return delivery;
    });

    const statusOf = async (signed: object, sent = body) => {
      const push = {
        signingKey,
        eventId,
        event: 'order.paid',
        timestampSeconds: Math.floor(Date.now() / 1000),
        body,
      };
      return (await fetch(url, { method: 'POST', headers: pushHeaders({ ...push, ...signed }), body: sent }))
        .status;
    };
    expect(await statusOf({})).toBe(204);
    expect(await statusOf({}, `${body} `)).toBe(401);
    expect(await statusOf({ signingKey: 'another' })).toBe(401);
    expect(await statusOf({ timestampSeconds: Math.floor(Date.now() / 1000) - 301 })).toBe(401);
    const tested = await agent.post(`/api/v1/subscriptions/${id}/test`).expect(200);
    await eventually(() =>
      expect(printed).toBe(`order.paid ${eventId}\nsubscription.test ${tested.body.eventId}\n`),
    );
  } finally {
    await agent.delete(`/api/v1/subscriptions/${id}`);
    receiver.kill();
  }
});

test('an event produced straight to Kafka is delivered', async () => {
  const { agent, account } = await createUser(app);
  const receiver = await startReceiver();
  const producer = createKafkaBus(kafkaSettingsSchema.parse(kafka), createLogger('error'));
  try {
    await agent
      .post('/api/v1/subscriptions')
      .send({ name: 'k', callbackUrl: receiver.url, eventTypes: ['stock.*'] })
      .expect(201);
    const value = `{"publisher":"shop","type":"stock.low","audience":{"accountId":"${account.id}"},"data":{"sku":9223372036854775807}}`;
    await eventually(() => producer.publish([{ topic: 'event.published', key: 'sku', value }]));
    await eventually(
      () =>
        expect(receiver.requests[0]?.body.toString()).toMatch(
          /"event":"stock.low".*"data":\{"sku":9223372036854775807\}\}$/,
        ),
      50_000,
    );
  } finally {
    await Promise.all([producer.close(), receiver.close()]);
  }
});
