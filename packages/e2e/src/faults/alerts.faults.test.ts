import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startStack } from '@sluice/infra/stack';
import { eventually } from '@sluice/testkit';
import supertest from 'supertest';
import { startPrometheus } from './test/prometheus.ts';

const until = (check) => eventually(check, 60_000);
let stack, prometheus;

beforeAll(async () => {
  stack = await startStack({ env: { KAFKA_PARTITIONS: '1' } });
  prometheus = await startPrometheus(stack);
}, 180_000);
afterAll(async () => {
  await prometheus?.stop();
  await stack?.kafka.stop('SIGKILL');
  await stack?.stop();
}, 60_000);

test('a healthy deployment raises nothing', () =>
  until(async () => {
    // Longer than an outage takes to fire.
    expect(await prometheus.query('count_over_time(sluice_service_info[1m]) > 6')).toHaveLength(5);
    expect(await prometheus.query('ALERTS')).toEqual([]);
  }));

test('Redis and PostgreSQL each have their alert', async () => {
  await Promise.all([stack.redis.stop(), stack.postgres.stop('clean')]);
  await until(async () => {
    // Without calls, it is the readiness probe that tries Redis.
    await fetch(`${stack.replicasOf('gateway')[0].internalUrl}/readyz`);
    expect(await prometheus.firing()).toEqual(['SluiceCountersUnreachable', 'SluiceDatabaseUnreachable']);
  });
  await Promise.all([stack.redis.start(), stack.postgres.start()]);
  await stack.ready();
});

test('a service with no replica is named, and so are the calls that it misses', async () => {
  await stack.replicasOf('delivery-dispatcher')[0].stop();
  await until(async () => {
    await supertest(stack.url)
      .get('/api/v1/subscriptions')
      .auth(stack.env.SLUICE_ADMIN_KEY, { type: 'bearer' });
    expect(await prometheus.firing()).toEqual([
      'SluiceForwardedCallsFailing delivery-dispatcher',
      'SluiceProcessDown',
      'SluiceServiceDown delivery-dispatcher',
    ]);
  });
});

test('consumers that lose Kafka, or start without it, are named and still export their lag', async () => {
  await stack.kafka.stop('SIGKILL');
  await stack.replicasOf('delivery-dispatcher')[0].start();
  await until(async () =>
    expect(await prometheus.firing()).toEqual([
      'SluiceConsumerDown delivery-dispatcher',
      'SluiceConsumerDown gateway',
      'SluiceConsumerDown subscription-approval',
    ]),
  );
  expect(await prometheus.query('sluice_consumer_lag_messages{topic="article.changed"}')).toHaveLength(1);
});
