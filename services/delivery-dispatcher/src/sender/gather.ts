import type { LeasedEndpoint } from '../queue/sync-leases.ts';
import { restPerWork } from '../time-share.ts';

export const leastGatherMs = 5;
/** With fewer results than this for each endpoint, most of a pass's cost is its endpoints. */
const thinResultsPerEndpoint = 8;

export interface Pass {
  tookMs: number;
  results: number;
  endpoints: readonly Pick<LeasedEndpoint, 'hasMore'>[];
}

/**
 * How long work gathers after a pass, so that many deliveries share the cost of the next. A thin pass gains most
 * from waiting, unless an endpoint has more queued than was read and would run dry meanwhile. A small pass that
 * was slow met a busy machine, and waiting would save nothing.
 */
export function gatherMsAfter({ tookMs, results, endpoints }: Pass): number {
  const thin =
    results < endpoints.length * thinResultsPerEndpoint && !endpoints.some(({ hasMore }) => hasMore);
  const worthMs = thin ? Math.min(4 * tookMs, 100) : Math.min(tookMs, 50);
  return Math.max(leastGatherMs, Math.min(worthMs, endpoints.length + results));
}

const mostPacedGatherMs = 250;

/** The same for busy accounts that share the time with others. Their passes get no more of it than their attempts do. */
export function pacedGatherMsAfter(tookMs: number): number {
  return Math.max(leastGatherMs, Math.min(tookMs * restPerWork, mostPacedGatherMs));
}
