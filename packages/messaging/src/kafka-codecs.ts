import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { Decompress } from 'fzstd';
import kafkajs from 'kafkajs';
import lz4 from 'lz4js';
import snappy from 'snappyjs';

/** What one batch may expand to. Producers fill 16 KiB by default, and a broker takes 1 MiB of compressed bytes. */
const maxBatchBytes = 64 * 1024 * 1024;

function assertFits(bytes: number): void {
  if (bytes > maxBatchBytes) throw new Error(`it expands to more than ${maxBatchBytes} bytes`);
}

function joinBlocks(produce: (add: (block: Uint8Array) => void) => void): Buffer {
  const blocks: Uint8Array[] = [];
  let bytes = 0;
  produce((block) => {
    assertFits((bytes += block.length));
    blocks.push(block);
  });
  return Buffer.concat(blocks);
}

const xerialMagic = Buffer.from('\x82SNAPPY\0', 'latin1');
const xerialHeaderBytes = 16;

/** Java's producer writes a header, and then blocks that each follow their length. librdkafka writes one bare block. */
function fromSnappy(input: Buffer): Buffer {
  if (!input.subarray(0, xerialMagic.length).equals(xerialMagic))
    return snappy.uncompress(input, maxBatchBytes);
  return joinBlocks((add) => {
    for (let at = xerialHeaderBytes; at < input.length;) {
      const end = at + 4 + input.readUInt32BE(at);
      add(snappy.uncompress(input.subarray(at + 4, end), maxBatchBytes));
      at = end;
    }
  });
}

const lz4Frame = { magic: 0x184d2204, hasBlockChecksums: 0x10, hasContentSize: 0x08, storedBlock: 2 ** 31 };
const lz4MaxRatio = 255;

/** lz4js can walk a frame too, but it looks for a block's checksum before the block, and trusts the lengths. */
function fromLz4(input: Buffer): Buffer {
  if (input.readUInt32LE(0) !== lz4Frame.magic) throw new Error('it is not an LZ4 frame');
  const flags = input.readUInt8(4);
  const output = Buffer.alloc(Math.min(input.length * lz4MaxRatio, maxBatchBytes));
  let written = 0;
  let at = flags & lz4Frame.hasContentSize ? 15 : 7;
  for (let head = input.readUInt32LE(at); head !== 0; head = input.readUInt32LE(at)) {
    const block = input.subarray(at + 4, at + 4 + (head % lz4Frame.storedBlock));
    if (head < lz4Frame.storedBlock) {
      written = lz4.decompressBlock(block, output, 0, block.length, written);
    } else {
      block.copy(output, written);
      written += block.length;
    }
    assertFits(written);
    at += 4 + block.length + (flags & lz4Frame.hasBlockChecksums ? 4 : 0);
  }
  // A copy, so that the messages do not hold on to the spare room.
  return Buffer.from(output.subarray(0, written));
}

function fromZstd(input: Buffer): Buffer {
  return joinBlocks((add) => new Decompress(add).push(input, true));
}

const { GZIP, Snappy, LZ4, ZSTD } = kafkajs.CompressionTypes;

/** kafkajs keeps one table of codecs for the process, with only an unbounded gzip in it. Sluice writes no other. */
export function registerKafkaCodecs(): void {
  Object.assign(kafkajs.CompressionCodecs, {
    [GZIP]: () => ({
      compress: ({ buffer }: { buffer: Buffer }) => promisify(zlib.gzip)(buffer),
      decompress: (input: Buffer) => promisify(zlib.unzip)(input, { maxOutputLength: maxBatchBytes }),
    }),
    [Snappy]: () => ({ decompress: fromSnappy }),
    [LZ4]: () => ({ decompress: fromLz4 }),
    [ZSTD]: () => ({ decompress: fromZstd }),
  });
}
