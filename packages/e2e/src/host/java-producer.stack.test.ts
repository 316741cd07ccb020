import { execFile } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from '@jest/globals';
import { installKafka } from '@sluice/infra';
import { createMessageHandler } from '@sluice/messaging';
import { eventually } from '@sluice/testkit';
import kafkajs from 'kafkajs';
import { connectToKafka } from '../faults/test/kafka-client.ts';

const brokers = String(process.env.SLUICE_TEST_KAFKA_BROKERS);
const program = fileURLToPath(new URL('../../test/Produce.java', import.meta.url));

/** A topic as another team would make it, which stores batches as their producer compressed them. */
async function foreignTopic() {
  const prefix = `${randomUUID()}.`;
  const topic = `${prefix}event.published`;
  const admin = new kafkajs.Kafka({
    brokers: brokers.split(','),
    logLevel: kafkajs.logLevel.NOTHING,
  }).admin();
  await admin.connect();
  const configEntries = [{ name: 'max.message.bytes', value: '10000000' }];
  await admin.createTopics({ topics: [{ topic, numPartitions: 1, configEntries }], waitForLeaders: false });
  await admin.disconnect();

  async function produce(codecs: string[], lines: string[]) {
    const java = ['-XX:TieredStopAtLevel=1', '-cp', join(await installKafka(), '*')];
    const running = promisify(execFile)('java', [...java, program, brokers, topic, ...codecs]);
    running.child.stdin.end(lines.join('\n'));
    await running;
  }

  async function consume(count: number) {
    const [values, setAside] = [[], []];
    const handler = createMessageHandler(
      [{ topic: 'event.published', decode: String, handle: async (items) => void values.push(...items) }],
      async ({ value }, error) => void setAside.push({ value, reason: error.message }),
    );
    const bus = connectToKafka({ KAFKA_BROKERS: brokers, KAFKA_TOPIC_PREFIX: prefix, KAFKA_PARTITIONS: '1' });
    const subscription = bus.subscribe('reader', ['event.published'], handler);
    await eventually(() => expect(values.length).toBe(count), 60_000).finally(() => subscription.stop());
    return { values, setAside };
  }

  return { produce, consume };
}

const codecs = ['snappy', 'lz4', 'zstd', 'gzip'];

test("every codec of Java's producer is read, in order", async () => {
  const { produce, consume } = await foreignTopic();
  // Several blocks of each format, some of which do not compress.
  const lines = Array.from({ length: 2000 }, (_, n) =>
    JSON.stringify({ n, text: '合成的事件'.repeat(n % 20) }),
  );
  lines.push(randomBytes(200_000).toString('base64'), 'last');
  await produce(codecs, lines);
  expect(await consume(lines.length * codecs.length)).toEqual({
    values: codecs.flatMap(() => lines),
    setAside: [],
  });
}, 120_000);

test('a batch that expands too far is set aside with its bytes, and what follows it is read', async () => {
  const { produce, consume } = await foreignTopic();
  await produce(codecs, ['x'.repeat(65 * 1024 * 1024), 'after']);
  const { values, setAside } = await consume(codecs.length);
  expect(values).toEqual(codecs.map(() => 'after'));
  expect(setAside.map(({ reason }) => reason)).toEqual(
    [0, 2, 4, 6].map((offset) =>
      expect.stringMatching(
        `^a batch cannot be read at partition 0, offsets ${offset} to ${offset}: .*67108864 bytes`,
      ),
    ),
  );
  expect(Buffer.from(setAside[0].value, 'base64').includes('SNAPPY')).toBe(true);
}, 120_000);
