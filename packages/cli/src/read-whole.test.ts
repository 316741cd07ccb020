import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import { readWhole } from './read-whole.ts';

const mebibyte = Buffer.alloc(1024 ** 2);

test('an input at the limit is read whole, and an endless one is refused', async () => {
  expect((await readWhole(Readable.from([mebibyte, mebibyte]), 2 * 1024 ** 2, '')).length).toBe(
    2 * 1024 ** 2,
  );
  const endless = new Readable({ read: () => void endless.push(mebibyte) });
  await expect(readWhole(endless, 2 * 1024 ** 2, 'Split it.')).rejects.toThrow(
    'The file is larger than 2 MiB. Split it.',
  );
});
