import { createPacer } from '@sluice/service-kit';
import type { Queued } from '../queue/enqueue-messages.ts';
import { restPerWork, shareOfCore, type TimeShare } from '../time-share.ts';

/** About what PostgreSQL spends on a row of the queue, and on each endpoint that a publish reaches, which the sender then reads. */
const rowMs = 0.005;
const endpointMs = 0.08;
const burstMs = 100;

/** For a write that outlasts the burst. It rests even if its account is alone, which may change before it ends. */
export const restMsPerRow = rowMs * restPerWork;

/** A few bytes of events can be thousands of deliveries, so a publisher is held to its share for its fan-out too. */
export interface FanOutPace {
  /** How long the account must wait before its next events are stored. */
  restMs(accountId: string): number;
  book(accountId: string, queued: Queued): void;
}

export function createFanOutPace({ isContended }: TimeShare, nowMs?: () => number): FanOutPace {
  const pace = createPacer(shareOfCore, burstMs, nowMs);
  return {
    restMs: (accountId) => pace(accountId, 0),
    book(accountId, { receipts, endpointCount, deliveryCount }) {
      const beyondOneEach = (count: number): number => Math.max(0, count - receipts.length);
      const costMs = beyondOneEach(deliveryCount) * rowMs + beyondOneEach(endpointCount) * endpointMs;
      // One event for 100,000 customers must not hold up their backend's next events for long.
      if (isContended(accountId)) pace(accountId, Math.min(costMs, burstMs));
    },
  };
}
