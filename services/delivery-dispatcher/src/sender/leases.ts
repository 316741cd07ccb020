import { execute, sql } from '@sluice/database';
import type { ServiceContext } from '@sluice/service-host';
import { newId } from '@sluice/service-kit';
import type { EndpointOwner } from '../accounts/pausing.ts';
import { Holdings, roomFor } from '../fair-pool.ts';
import { syncLeases, type SyncAnswer, type SyncRequest, type LeasedEndpoint } from '../queue/sync-leases.ts';
import type { Payloads } from '../queue/payloads.ts';
import type { Settings } from '../settings.ts';
import { hasTripped } from './backoff.ts';
import { EndpointScheduler } from './endpoint-scheduler.ts';
import { leaseMs, type Lease } from './lease.ts';
import type { AttemptRunner } from './attempt-runner.ts';
import { tripBreaker } from './trip-breaker.ts';

const renewAfterMs = 5000;
/** A pass pays for each endpoint that reports, so in a paced one a few successes wait for more. */
const pacedReportAfterMs = 2000;
/** Half of it holds all the subscriptions of one account. */
const maxLeases = 2048;
const maxClaimsPerPass = 100;
/** While its account or its customer has no room for another lease, an endpoint makes way after this long. */
const crowdedLeaseMs = 5000;
const readAhead = { total: 16_000, mostPerEndpoint: 256, bodiesUpToBytes: 2048 };

/** Which accounts a pass is for. Two passes at once must have none in common. */
export interface PassScope {
  named: ReadonlySet<string>;
  /** It is for the named accounts, or else for all others. */
  isForNamed: boolean;
  maxClaimsPerAccount: number;
  waitsForLocks: boolean;
  /** It is for busy accounts, while others have pushes too. */
  isPaced: boolean;
}

export interface PassResult extends SyncAnswer {
  results: number;
  /** What the scope's accounts hold now. */
  leases: Lease[];
}

export interface Leases {
  /** Records results, renews or gives back leases, takes new ones and reads ahead, in one round trip. */
  pass(scope: PassScope): Promise<PassResult>;
  /** From now on, passes give leases back and take none. */
  close(): void;
}

export const covers = ({ named, isForNamed }: PassScope, accountId: string): boolean =>
  named.has(accountId) === isForNamed;

function holdingsOf(leases: readonly EndpointOwner[]): Holdings {
  const held = new Holdings();
  for (const lease of leases) held.add(lease, 1);
  return held;
}

export function createLeases(
  context: ServiceContext<Settings>,
  payloads: Payloads,
  schedule: AttemptRunner['schedule'],
): Leases {
  const { database, outbox, clock, settings } = context;
  const owner = newId('sender');
  const leases = new Map<number, Lease>();
  let closed = false;
  let hasFailed = false;

  const leasesIn = (scope: PassScope): Lease[] =>
    [...leases.values()].filter(({ accountId }) => covers(scope, accountId));

  function describe(
    own: Lease[],
    nowMs: number,
    isPaced: boolean,
  ): Pick<SyncRequest, 'reports' | 'results' | 'positions'> {
    const told: ReturnType<typeof describe> = { reports: {}, results: [], positions: {} };
    const held = holdingsOf(own);
    for (const lease of own) {
      const { scheduler } = lease;
      const isCrowded = held.roomOf(lease, maxLeases - leases.size) === 0;
      lease.ending ||= closed || (isCrowded && nowMs > lease.takenAtMs + crowdedLeaseMs);
      const idle = scheduler.isIdle(nowMs);
      const release = idle || (lease.ending && scheduler.inFlight === 0);
      const ageMs = nowMs - lease.renewedAtMs;
      const gathers = isPaced && ageMs < pacedReportAfterMs && scheduler.resultsCanWait;
      const reports = release || (scheduler.results.length > 0 && !gathers) || ageMs >= renewAfterMs;
      lease.ending ||= release;
      told.positions[scheduler.endpoint.id] = scheduler.position(reports, isPaced);
      if (!reports) continue;
      told.reports[scheduler.endpoint.id] = scheduler.report(
        release,
        idle ? scheduler.nextStartMs(nowMs) : nowMs,
      );
      told.results.push(...scheduler.results);
    }
    return told;
  }

  function claimsOf(scope: PassScope, kept: Lease[], free: number): SyncRequest['claims'] {
    const held = holdingsOf(kept);
    const roomOf = (count: number): number => Math.min(roomFor(count, free), scope.maxClaimsPerAccount);
    const byAccount: Record<string, number> = {};
    const byCustomer: Record<string, number> = {};
    for (const id of scope.named) byAccount[id] = scope.isForNamed ? roomOf(0) : 0;
    for (const lease of kept) {
      byAccount[lease.accountId] = roomOf(held.of(lease.accountId));
      if (lease.customerId !== null) byCustomer[lease.customerId] = held.roomOf(lease, free);
    }
    const most = closed ? 0 : Math.max(0, free);
    const otherAccounts = scope.isForNamed ? 0 : roomOf(0);
    return { total: Math.min(most, maxClaimsPerPass), most, byAccount, otherAccounts, byCustomer };
  }

  function drop(id: number): void {
    const lease = leases.get(id);
    if (!lease) return;
    lease.cancelTimer?.();
    lease.renewedAtMs = -Infinity;
    leases.delete(id);
  }

  // Their results may name ids that a promoted standby has given to other messages, which would then never be sent.
  database.onNewServer(() => leases.forEach((_lease, id) => drop(id)));

  function adopt(endpoint: LeasedEndpoint, recorded: number, nowMs: number): void {
    const { id, accountId, customerId } = endpoint;
    let lease = leases.get(id);
    if (lease) {
      lease.scheduler.refill(endpoint, recorded);
    } else {
      const scheduler = new EndpointScheduler(endpoint, settings.SLUICE_RETRY_SCHEDULE);
      leases.set(
        id,
        (lease = { scheduler, accountId, customerId, takenAtMs: nowMs, renewedAtMs: nowMs, ending: false }),
      );
    }
    lease.renewedAtMs = nowMs;
    schedule(lease);
  }

  /** An account's bodies are read in order, so a customer asks for no more than one endpoint would, however many it has. */
  function prefetchBodies(endpoints: readonly LeasedEndpoint[]): void {
    const held = holdingsOf(endpoints);
    for (const { accountId, customerId, strikes, untried } of endpoints) {
      const most = customerId === null ? Infinity : readAhead.mostPerEndpoint / held.of(customerId);
      for (const [messageId, bytes] of strikes === 0 ? untried.slice(0, most) : [])
        if (bytes <= readAhead.bodiesUpToBytes) payloads.prefetch({ messageId, bytes, accountId });
    }
  }

  async function pass(scope: PassScope): Promise<PassResult> {
    // So that a new server is noticed before the results are gathered.
    if (hasFailed) await execute(database, sql`SELECT 1`);
    hasFailed = false;
    const nowMs = clock.nowMs();
    const own = leasesIn(scope);
    const told = describe(own, nowMs, scope.isPaced);
    const recorded = new Map<number, number>();
    for (const { endpointId } of told.results) recorded.set(endpointId, (recorded.get(endpointId) ?? 0) + 1);
    const kept = own.filter(({ scheduler }) => !told.reports[scheduler.endpoint.id]?.release);
    const claims = claimsOf(scope, kept, maxLeases - leases.size + own.length - kept.length);
    const answer = await syncLeases(database, {
      ...told,
      owner,
      now: new Date(nowMs),
      leaseUntil: new Date(nowMs + leaseMs),
      claims,
      waitsForLocks: scope.waitsForLocks,
      window: Math.min(
        readAhead.mostPerEndpoint,
        Math.ceil(readAhead.total / (own.length + claims.total / 10 + 1)),
      ),
    }).catch((error: unknown) => {
      // The answer may have been lost after the commit, and news for these endpoints with it. They start afresh.
      for (const lease of own) lease.ending = true;
      hasFailed = true;
      throw error;
    });

    const held = new Set(answer.endpoints.map(({ id }) => id));
    const locked = new Set(answer.locked);
    for (const lease of own) {
      const { id } = lease.scheduler.endpoint;
      const report = locked.has(id) ? undefined : told.reports[id];
      lease.lockedSinceMs = locked.has(id) ? (lease.lockedSinceMs ?? performance.now()) : undefined;
      if (report && (report.release || !held.has(id))) drop(id);
    }
    prefetchBodies(answer.endpoints);
    for (const endpoint of answer.endpoints) adopt(endpoint, recorded.get(endpoint.id) ?? 0, nowMs);
    for (const endpoint of answer.endpoints)
      if (hasTripped(endpoint, endpoint)) await tripBreaker(database, outbox, endpoint, clock.now());
    return { ...answer, results: told.results.length, leases: leasesIn(scope) };
  }

  return { pass, close: () => void (closed = true) };
}
