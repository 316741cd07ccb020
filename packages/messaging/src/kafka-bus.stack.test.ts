import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { createLogger, parseSettings } from '@sluice/service-kit';
import { describeBusContract } from '../test/bus-contract.ts';
import { createKafkaBus } from './kafka-bus.ts';
import { kafkaSettingsSchema } from './kafka-settings.ts';

const settings = parseSettings(kafkaSettingsSchema.required({ KAFKA_BROKERS: true }), {
  KAFKA_BROKERS: process.env.SLUICE_TEST_KAFKA_BROKERS,
  KAFKA_TOPIC_PREFIX: `${randomUUID()}.`,
  KAFKA_PARTITIONS: '2',
});

const bus = createKafkaBus(settings, createLogger('silent'));

describeBusContract(bus);

test('a handler that outlasts the ten-second session gets its message once', async () => {
  const publish = (value) => bus.publish([{ topic: 'delivery.requested', key: 'one key', value }]);
  await publish('slow');
  const values = [];
  let subscription;
  await new Promise((resolve) => {
    subscription = bus.subscribe(randomUUID(), ['delivery.requested'], async (_topic, messages) => {
      values.push(...messages.map(({ value }) => value));
      if (values.length > 1) return resolve();
      await Promise.all([publish('next'), sleep(12_000)]);
    });
  });
  await subscription.stop();
  expect(values).toEqual(['slow', 'next']);
});
