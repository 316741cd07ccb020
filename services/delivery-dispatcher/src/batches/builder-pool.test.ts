import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { createTimeShare } from '../time-share.ts';
import { createBuilderPool } from './builder-pool.ts';

test.each([
  ['alone', 'busy', 2],
  ["beside another account's pushes", 'neighbour', 1],
])('an account that is %s builds all its pages, so many at once', async (_name, sending, atOnce) => {
  const timeShare = createTimeShare(() => 0);
  const inTurn = createBuilderPool(timeShare);
  timeShare.restMsAfter(sending, 1);
  const underWay: number[] = [];
  let building = 0;
  async function build() {
    underWay.push((building += 1));
    await nextTurn();
    building -= 1;
  }
  await Promise.all(Array.from({ length: 10 }, () => inTurn('busy', build, new AbortController().signal)));
  expect([underWay.length, Math.max(...underWay)]).toEqual([10, atOnce]);
});
