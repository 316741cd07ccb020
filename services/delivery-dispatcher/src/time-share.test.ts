import { expect, test } from '@jest/globals';
import { createTimeShare } from './time-share.ts';

test('an account rests only while another has had work in the last second', () => {
  let nowMs = 0;
  const { restMsAfter } = createTimeShare(() => nowMs);
  expect([restMsAfter('busy', 500), restMsAfter('busy', 500)]).toEqual([0, 0]);
  expect([restMsAfter('quiet', 1), restMsAfter('busy', 110)]).toEqual([0, 400]);
  nowMs = 1000;
  expect(restMsAfter('busy', 500)).toBe(0);
});
