import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { startKafka } from '@sluice/infra';
import { eventually } from '@sluice/testkit';
import kafkajs from 'kafkajs';
import { connectToKafka } from './test/kafka-client.ts';
import { patienceMs } from './test/world.ts';

const topic = 'api.changed';
const until = (check) => eventually(check, patienceMs);
const publish = (bus, value) => bus.publish([{ topic, key: '', value }]);

let kafka;
beforeAll(async () => {
  kafka = await startKafka();
});
afterAll(() => kafka?.stop('SIGKILL'));

test('a bus outlives a cluster that dies and comes back empty', async () => {
  // The second only publishes, and stays idle through the outage, so it learns of it from a stale connection.
  const buses = ['reads.', 'only-writes.'].map((KAFKA_TOPIC_PREFIX) =>
    connectToKafka({ KAFKA_BROKERS: kafka.brokers.join(','), KAFKA_TOPIC_PREFIX, KAFKA_PARTITIONS: '1' }),
  );
  const publishOnBoth = (value) => Promise.all(buses.map((bus) => until(() => publish(bus, value))));
  const values = new Set();
  const subscription = buses[0].subscribe('drill', [topic], async (_topic, messages) => {
    for (const { value } of messages) values.add(value);
  });
  const state = () => [[...values], subscription.isHealthy()];
  try {
    await publishOnBoth('before');
    await until(() => expect(state()).toEqual([['before'], true]));

    await kafka.stop('SIGKILL');
    await until(() => expect(state()).toEqual([['before'], false]));
    await expect(publish(buses[0], 'refused')).rejects.toThrow();

    await kafka.start();
    await publishOnBoth('after');
    await until(() => expect(state()).toEqual([['before', 'after'], true]));
  } finally {
    await subscription.stop();
    await Promise.all(buses.map((bus) => bus.close()));
  }
});

test('a batch is whole after one of its partitions has moved to the other broker', async () => {
  const second = await startKafka({ joins: kafka });
  const admin = new kafkajs.Kafka({ brokers: kafka.brokers, logLevel: kafkajs.logLevel.NOTHING }).admin();
  const bus = connectToKafka({ KAFKA_BROKERS: kafka.brokers.join(',') });
  const batchOf = (name) =>
    Array.from({ length: 20 }, (_, index) => ({ topic, key: `${index}`, value: `${name} ${index}` }));
  const untilLeadersAre = (expected) =>
    until(async () => {
      const { topics } = await admin.fetchTopicMetadata({ topics: [topic] });
      expect(topics[0].partitions.map(({ leader }) => leader).toSorted((a, b) => a - b)).toEqual(expected);
    });
  const values = new Set();
  let subscription;
  try {
    const replicaAssignment = [1, 2].map((broker, partition) => ({ partition, replicas: [broker] }));
    await until(() => admin.createTopics({ topics: [{ topic, replicaAssignment }], waitForLeaders: false }));
    await untilLeadersAre([1, 2]);
    await until(() => bus.publish(batchOf('before')));

    const partitionAssignment = [{ partition: 1, replicas: [1] }];
    await until(() => admin.alterPartitionReassignments({ topics: [{ topic, partitionAssignment }] }));
    await untilLeadersAre([1, 1]);
    // The bus still takes the second broker for a leader, so half of this batch is refused at first.
    await until(() => bus.publish(batchOf('after')));
    await until(() => bus.publish(batchOf('last')));

    subscription = bus.subscribe('drill', [topic], async (_topic, messages) => {
      for (const { value } of messages) values.add(value);
    });
    const missingOf = (name) => batchOf(name).filter(({ value }) => !values.has(value));
    await until(() => expect(missingOf('last')).toEqual([]));
    expect(missingOf('after')).toEqual([]);
  } finally {
    await subscription?.stop();
    await Promise.all([bus.close(), admin.disconnect()]);
    await second.stop('SIGKILL');
  }
});
