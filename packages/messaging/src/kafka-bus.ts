import { setTimeout as sleep } from 'node:timers/promises';
import { allTopics, eventPublishedTopic } from '@sluice/contracts/events';
import { createWorker, systemClock, type Logger } from '@sluice/service-kit';
import kafkajs from 'kafkajs';
import pTimeout from 'p-timeout';
import { groupByTopic, type Bus, type Message, type MessageHandler, type Subscription } from './bus.ts';
import { handleKafkaBatch, heartbeatMs } from './handle-kafka-batch.ts';
import { registerKafkaCodecs } from './kafka-codecs.ts';
import { kafkaConnectionOf, type KafkaSettings } from './kafka-settings.ts';

const sessionMs = 10_000;
// A silent broker must not hold up a stop. A healthy one may keep a member waiting for a dead one's session.
const leaveWithinMs = sessionMs + 2000;
const closeWithinMs = 1000;
const resendPausesMs = [100, 200, 400];

// A dispatcher of the first release reads only gzip, and may run beside this one. So the broker unpacks the rest.
const foreignTopicConfig = [{ name: 'compression.type', value: 'uncompressed' }];

// The broker's 1 MiB limit is on compressed bytes. Only escapes take a message past it, and they compress well.
const compressFromBytes = 512 * 1024;

/** Nothing here waits for a broker at start, so a service boots without one. */
export function createKafkaBus(settings: KafkaSettings, logger: Logger): Bus {
  registerKafkaCodecs();
  const prefix = settings.KAFKA_TOPIC_PREFIX;
  const kafka = new kafkajs.Kafka({
    ...kafkaConnectionOf(settings),
    clientId: 'sluice',
    // Our own loops retry for ever; long retries inside kafkajs would only delay a stop.
    retry: { retries: 3, initialRetryTime: 100, maxRetryTime: 1000 },
    logLevel: kafkajs.logLevel.WARN,
    logCreator: () => (entry) => logger.debug({ cause: entry.log['error'] }, `kafka: ${entry.log.message}`),
  });
  const producer = kafka.producer({
    allowAutoTopicCreation: false,
    createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    // Its own retry skips every broker that has answered, and so loses what moved there. `send` repeats it all.
    retry: { retries: 0 },
  });
  let topicsMade: Promise<void> | undefined;

  async function createMissingTopics(): Promise<void> {
    const admin = kafka.admin();
    try {
      await admin.connect();
      const existing = new Set(await admin.listTopics());
      const topics = allTopics
        .filter((topic) => !existing.has(prefix + topic))
        .map((topic) => ({
          topic: prefix + topic,
          numPartitions: settings.KAFKA_PARTITIONS,
          configEntries: topic === eventPublishedTopic ? foreignTopicConfig : [],
        }));
      if (topics.length > 0) await admin.createTopics({ topics, waitForLeaders: false });
    } finally {
      await admin.disconnect();
    }
  }

  /** Any failure makes the next use look at the topics again, since the cluster may have come back empty. */
  async function withTopics(work: () => Promise<unknown>): Promise<void> {
    try {
      await (topicsMade ??= createMissingTopics());
      await work();
    } catch (error) {
      topicsMade = undefined;
      throw error;
    }
  }

  async function send(messages: Message[]): Promise<void> {
    const topicMessages = [...groupByTopic(messages)].map(([topic, ofTopic]) => ({
      topic: prefix + topic,
      messages: ofTopic,
    }));
    const isLarge = messages.some(({ value }) => Buffer.byteLength(value) >= compressFromBytes);
    const compression = isLarge ? kafkajs.CompressionTypes.GZIP : kafkajs.CompressionTypes.None;
    const sendWhole = (): Promise<unknown> => producer.sendBatch({ acks: -1, compression, topicMessages });
    await producer.connect();
    let sent = sendWhole();
    for (const pauseMs of resendPausesMs) sent = sent.catch(() => sleep(pauseMs).then(sendWhole));
    await sent;
  }

  function subscribe(group: string, topics: readonly string[], handler: MessageHandler): Subscription {
    let healthy = false;

    // After a crash kafkajs may stay stopped in a living process, so every crash gets a new consumer.
    async function consumeUntilCrash(signal: AbortSignal): Promise<void> {
      const consumer = kafka.consumer({
        groupId: `${prefix}sluice-${group}`,
        sessionTimeout: sessionMs,
        heartbeatInterval: heartbeatMs,
        maxWaitTimeInMs: 1000,
        allowAutoTopicCreation: false,
        retry: { retries: 3, restartOnFailure: () => Promise.resolve(false) },
      });
      let finish = (_crash?: unknown): void => {};
      const finished = new Promise((resolve) => (finish = resolve));
      const onAbort = (): void => finish();
      signal.addEventListener('abort', onAbort);
      consumer.on(consumer.events.GROUP_JOIN, () => (healthy = true));
      consumer.on(consumer.events.CRASH, ({ payload }) => finish(payload.error));
      try {
        signal.throwIfAborted();
        await consumer.connect();
        await consumer.subscribe({ topics: topics.map((topic) => prefix + topic), fromBeginning: true });
        await consumer.run({
          eachBatchAutoResolve: false,
          partitionsConsumedConcurrently: 4,
          eachBatch: (payload) => handleKafkaBatch(payload, { prefix, handler, signal, logger }),
        });
        const crash = await finished;
        if (crash !== undefined) throw crash;
      } finally {
        healthy = false;
        signal.removeEventListener('abort', onAbort);
        await consumer.disconnect();
      }
    }

    const worker = createWorker({
      name: 'kafka consumer',
      clock: systemClock,
      logger,
      run: (signal) => withTopics(() => consumeUntilCrash(signal)).then(() => 0),
    });
    worker.start();
    return {
      isHealthy: () => healthy,
      stop: () => pTimeout(worker.stop(), { milliseconds: leaveWithinMs, message: false }),
    };
  }

  return {
    publish: (messages) => withTopics(() => send(messages)),
    subscribe,
    close: () => pTimeout(producer.disconnect(), { milliseconds: closeWithinMs, message: false }),
  };
}
