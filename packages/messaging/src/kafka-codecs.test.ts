import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import kafkajs from 'kafkajs';
import snappy from 'snappyjs';
import { registerKafkaCodecs } from './kafka-codecs.ts';

registerKafkaCodecs();
const { GZIP, Snappy, LZ4 } = kafkajs.CompressionTypes;
const read = (type, bytes) => String(kafkajs.CompressionCodecs[type]().decompress(bytes));

test('snappy without framing, as librdkafka writes it, is read', () => {
  expect(read(Snappy, snappy.compress(Buffer.from('事件'.repeat(99))))).toBe('事件'.repeat(99));
});

test('an LZ4 frame with its content size and checksums is read, and a cut one is refused', () => {
  const [head, checksum] = ['04224d18' + '7c40' + '0c00000000000000' + '00', '00000000'];
  const stored = '02000080' + '6162';
  // The literal c, eight bytes from three back, and the literal d.
  const compressed = '06000000' + '14630300' + '1064';
  const frame = Buffer.from(head + stored + checksum + compressed + checksum + '00000000' + checksum, 'hex');
  expect(read(LZ4, frame)).toBe('abcabcabcabd');
  expect(() => read(LZ4, frame.subarray(0, 32))).toThrow();
});

test('a fetch leaves the batches that follow a large one for the next', async () => {
  const load = (path) => createRequire(import.meta.url)(`kafkajs/src/protocol/${path}`);
  const records = [load('recordBatch/record/v0')({ value: 'x'.repeat(3 * 1024 * 1024) })];
  const batch = await load('recordBatch/v0').RecordBatch({ compression: GZIP, records });
  const fetched = new (load('encoder'))().writeBytes(Buffer.concat(Array(5).fill(batch.buffer)));
  expect(await load('requests/fetch/v4/decodeMessages')(new (load('decoder'))(fetched.buffer))).toHaveLength(
    2,
  );
});
