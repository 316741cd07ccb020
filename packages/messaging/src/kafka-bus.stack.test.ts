import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { createLogger, parseSettings } from '@sluice/service-kit';
import kafkajs from 'kafkajs';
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

test("an event that another team's producer compressed with Snappy is read", async () => {
  // Snappy's plainest form: the length, then one literal. Sluice itself has no such codec.
  kafkajs.CompressionCodecs[kafkajs.CompressionTypes.Snappy] = () => ({
    compress: async ({ buffer }) =>
      Buffer.concat([Buffer.of(buffer.length, (buffer.length - 1) << 2), buffer]),
    decompress: () => Promise.reject(new Error('Snappy is not implemented')),
  });
  await bus.publish([{ topic: 'dead.letter', key: '', value: 'makes the topics' }]);
  const kafka = new kafkajs.Kafka({ brokers: settings.KAFKA_BROKERS, logLevel: kafkajs.logLevel.NOTHING });
  const producer = kafka.producer();
  await producer.connect();
  await producer.send({
    topic: `${settings.KAFKA_TOPIC_PREFIX}event.published`,
    compression: kafkajs.CompressionTypes.Snappy,
    messages: [{ value: 'compressed' }],
  });
  await producer.disconnect();

  let subscription;
  const messages = await new Promise((resolve) => {
    subscription = bus.subscribe(randomUUID(), ['event.published'], async (_topic, read) => resolve(read));
  });
  await subscription.stop();
  expect(messages).toEqual([{ topic: 'event.published', key: '', value: 'compressed' }]);
});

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
