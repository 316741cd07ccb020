import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { gateway } from '@sluice/gateway';
import { startKafka, startRedis } from '@sluice/infra';
import { subscriptionApproval } from '@sluice/subscription-approval';
import { eventually, type TestProcess } from '@sluice/testkit';
import { bodyOf, outcomeOf, startWorld, type World } from '../../test/approval-world.ts';

let redis: Awaited<ReturnType<typeof startRedis>>;
let kafka: Awaited<ReturnType<typeof startKafka>>;
let world: World;
let replicas: TestProcess[];

beforeAll(async () => {
  [redis, kafka] = await Promise.all([startRedis(), startKafka()]);
  world = await startWorld('2027-03-01T10:00:00Z', {
    REDIS_URL: redis.url,
    KAFKA_BROKERS: kafka.brokers.join(),
    KAFKA_PARTITIONS: '1',
    SLUICE_LOG_LEVEL: 'silent',
  });
  replicas = [world.front, await world.platform.start([gateway])];
  await world.platform.start([subscriptionApproval]);
}, 180_000);

afterAll(async () => {
  await world.stop();
  await Promise.all([redis.stop(), kafka.stop('SIGKILL')]);
}, 120_000);

const outboxRows = async () => (await world.sql.query('SELECT FROM outbox')).length;

/** After each action, what each replica answers to its very next call. */
async function walkThroughActions() {
  const api = await world.publish();
  const seen: string[] = [];
  async function callBoth(step: string) {
    const calls = replicas.map((replica) =>
      replica.publicAgent(world.holder.key.secret).get(`/apis/${api.slug}/today`),
    );
    seen.push(`${step}: ${(await Promise.all(calls)).map(outcomeOf).join(', ')}`);
  }
  await callBoth('publish');
  const first = await world.subscribe({}, api);
  await callBoth('approve');
  for (const action of ['freeze', 'unfreeze', 'unsubscribe']) {
    await bodyOf(world.act(first.id, action));
    await callBoth(action);
  }
  const second = await world.subscribe({}, api);
  await callBoth('approve again');
  await bodyOf(world.decide(second.request, 'terminate'));
  await callBoth('terminate');
  return seen;
}

const refused = '403 subscription_inactive, 403 subscription_inactive';
const obeyedAtOnce = [
  `publish: ${refused}`,
  'approve: 200, 200',
  `freeze: ${refused}`,
  'unfreeze: 200, 200',
  `unsubscribe: ${refused}`,
  'approve again: 200, 200',
  `terminate: ${refused}`,
];

test('the first call after each action obeys it on both gateway replicas', async () => {
  expect(await walkThroughActions()).toEqual(obeyedAtOnce);
  await eventually(async () => expect(await outboxRows()).toBe(0), 60_000);
}, 120_000);

test('so it does with Kafka stopped, while the events wait in the outbox', async () => {
  await kafka.stop('SIGKILL');
  expect(await walkThroughActions()).toEqual(obeyedAtOnce);
  const waiting = await world.sql.query("SELECT FROM outbox WHERE topic = 'access.changed'");
  expect(waiting).toHaveLength(6);
}, 120_000);
