import { expect, test } from '@jest/globals';
import { createTimeShare } from '../time-share.ts';
import { createFanOutPace } from './fan-out-pace.ts';

const now = () => 0;
const queued = (events: number, endpointCount: number, deliveryCount: number) => ({
  receipts: Array.from({ length: events }, () => ({ eventId: 'evt', duplicate: false })),
  endpointCount,
  deliveryCount,
});

test.each([
  ['single events for 1,001 endpoints', 'another', queued(1, 1001, 1001), 3000],
  ['the same, while only its own pushes go', 'shop', queued(1, 1001, 1001), 0],
  ['events that each have one endpoint', 'another', queued(1000, 1000, 1000), 0],
  ['events for 100,000 customers', 'another', queued(1, 100_000, 100_000), 3600],
])('the rest after ten publishes of %s', (_name, sendingAccount, publish, expectedMs) => {
  const timeShare = createTimeShare(now);
  const pace = createFanOutPace(timeShare, now);
  timeShare.restMsAfter(sendingAccount, 1);
  for (let count = 0; count < 10; count += 1) pace.book('shop', publish);
  expect([Math.round(pace.restMs('shop')), pace.restMs('another')]).toEqual([expectedMs, 0]);
});
