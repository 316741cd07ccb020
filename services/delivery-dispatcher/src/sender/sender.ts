import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceContext } from '@sluice/service-host';
import { createWorker, newId, type Worker } from '@sluice/service-kit';
import { exchange, type ExchangeRequest, type LeasedEndpoint } from '../queue/exchange.ts';
import type { Payloads } from '../queue/payloads.ts';
import type { Settings } from '../settings.ts';
import { attemptTimeoutMs } from './answer-reader.ts';
import { createAttempts } from './attempts.ts';
import { maxStrikes } from './backoff.ts';
import { gatherMsAfter, leastGatherMs } from './gather.ts';
import { Lane, type Ticket } from './lane.ts';
import type { Poster } from './poster.ts';
import { tripBreaker } from './trip-breaker.ts';

export interface Sender extends Worker {
  /** Resolves once this replica has seen what was committed before the call. Others hear of it by NOTIFY. */
  catchUp(): Promise<void>;
}

interface Lease {
  lane: Lane;
  takenAtMs: number;
  renewedAtMs: number;
  /** It is being given back, so nothing more may start. */
  ending: boolean;
  cancelTimer?: () => void;
}

const leaseMs = 30_000;
const renewAfterMs = 5000;
/** An attempt starts only if it will end well inside the lease, also by another replica's clock. */
const startWithinMs = leaseMs - attemptTimeoutMs - 5000;
const pollMs = 5000;

const maxLeases = 2000;
const maxClaimsPerPass = 250;
/** While every lease is in use, an endpoint makes way after this long. */
const turnMs = 5000;
/** Beyond this an endpoint gets only its first attempt, which is never refused. */
const maxSharedInFlight = 2000;
const readAhead = { total: 16_000, mostPerEndpoint: 256, bodiesUpToBytes: 2048 };

export function createSender(context: ServiceContext<Settings>, payloads: Payloads, poster: Poster): Sender {
  const { database, outbox, clock, logger, settings } = context;
  const owner = newId('sender');
  const makeAttempt = createAttempts(context, payloads, poster);
  const leases = new Map<number, Lease>();
  const attempts = new Set<Promise<void>>();
  let catchingUp: (() => void)[] = [];
  let stopping = false;
  let nextPassMs = 0;

  const mayStart = (lease: Lease, nowMs: number): boolean =>
    !stopping && !lease.ending && nowMs < lease.renewedAtMs + startWithinMs;

  function start(lease: Lease, ticket: Ticket): void {
    const { lane } = lease;
    const { endpoint } = lane;
    const stillWanted = (): boolean =>
      !stopping &&
      lane.endpoint.version === endpoint.version &&
      clock.nowMs() < lease.renewedAtMs + startWithinMs;
    const attempt = makeAttempt(endpoint, ticket, stillWanted).then((outcome) => {
      attempts.delete(attempt);
      lane.finish(ticket, outcome, clock.nowMs());
      pump(lease);
      worker.wake();
    });
    attempts.add(attempt);
  }

  function pump(lease: Lease): void {
    const { lane } = lease;
    const nowMs = clock.nowMs();
    lease.cancelTimer?.();
    lease.cancelTimer = undefined;
    if (!mayStart(lease, nowMs)) return;
    while (lane.inFlight === 0 || attempts.size < maxSharedInFlight) {
      const ticket = lane.take(nowMs);
      if (!ticket) break;
      start(lease, ticket);
    }
    const delayMs = lane.nextStartMs(nowMs) - nowMs;
    if (delayMs > 0 && delayMs < Infinity) lease.cancelTimer = clock.schedule(delayMs, () => pump(lease));
  }

  function describeLeases(nowMs: number): Pick<ExchangeRequest, 'reports' | 'results' | 'positions'> {
    const told: ReturnType<typeof describeLeases> = { reports: {}, results: [], positions: {} };
    for (const [id, lease] of leases) {
      const { lane } = lease;
      lease.ending ||= stopping || (leases.size >= maxLeases && nowMs > lease.takenAtMs + turnMs);
      const idle = lane.isIdle(nowMs);
      const release = idle || (lease.ending && lane.inFlight === 0);
      const reports = release || lane.results.length > 0 || nowMs >= lease.renewedAtMs + renewAfterMs;
      lease.ending ||= release;
      told.positions[id] = lane.position(reports);
      if (reports) told.reports[id] = lane.report(release, idle ? lane.nextStartMs(nowMs) : nowMs);
      told.results.push(...lane.results);
    }
    return told;
  }

  function drop(id: number): void {
    const lease = leases.get(id);
    if (!lease) return;
    lease.cancelTimer?.();
    lease.renewedAtMs = -Infinity;
    leases.delete(id);
  }

  function adopt(endpoint: LeasedEndpoint, recorded: number, nowMs: number): void {
    let lease = leases.get(endpoint.id);
    if (lease) {
      lease.lane.refill(endpoint, recorded);
    } else {
      const lane = new Lane(endpoint, settings.SLUICE_RETRY_SCHEDULE);
      leases.set(endpoint.id, (lease = { lane, takenAtMs: nowMs, renewedAtMs: nowMs, ending: false }));
    }
    lease.renewedAtMs = nowMs;
    for (const [messageId, bytes] of endpoint.strikes === 0 ? endpoint.untried : [])
      if (bytes <= readAhead.bodiesUpToBytes) payloads.prefetch(messageId);
    pump(lease);
  }

  async function pass(): Promise<number> {
    const startedMs = performance.now();
    const nowMs = clock.nowMs();
    const told = describeLeases(nowMs);
    const recorded = new Map([...leases].map(([id, { lane }]) => [id, lane.results.length]));
    const maxClaims = stopping ? 0 : Math.min(maxLeases - leases.size, maxClaimsPerPass);
    const { lanes, nextDueAt } = await exchange(database, {
      ...told,
      owner,
      now: new Date(nowMs),
      leaseUntil: new Date(nowMs + leaseMs),
      maxClaims,
      window: Math.min(
        readAhead.mostPerEndpoint,
        Math.ceil(readAhead.total / (leases.size + maxClaims / 10 + 1)),
      ),
    });

    const held = new Set(lanes.map(({ id }) => id));
    for (const [id, { release }] of Object.entries(told.reports))
      if (release || !held.has(Number(id))) drop(Number(id));
    for (const endpoint of lanes) adopt(endpoint, recorded.get(endpoint.id) ?? 0, nowMs);
    for (const { id, hasBreaker, strikes } of lanes)
      if (hasBreaker && strikes >= maxStrikes) await tripBreaker(database, outbox, id, clock.now());

    const endedMs = performance.now();
    nextPassMs =
      endedMs + gatherMsAfter({ tookMs: endedMs - startedMs, results: told.results.length, lanes });
    if (lanes.some(({ id }) => leases.get(id)?.lane.isIdle(clock.nowMs()))) return 0;
    const untilDueMs = nextDueAt === null ? pollMs : Date.parse(nextDueAt) - clock.nowMs();
    return Math.min(Math.max(untilDueMs, leastGatherMs), leases.size > 0 ? renewAfterMs / 5 : pollMs);
  }

  async function passAndTell(): Promise<number> {
    const earlyMs = nextPassMs - performance.now();
    if (earlyMs >= 1) await sleep(earlyMs);
    const waiting = catchingUp;
    catchingUp = [];
    try {
      return await pass();
    } catch (error) {
      // The answer may have been lost after the commit, and news for these lanes with it. They start afresh.
      for (const lease of leases.values()) lease.ending = true;
      throw error;
    } finally {
      for (const resolve of waiting) resolve();
    }
  }

  const worker = createWorker({ name: 'push sender', clock, logger, run: passAndTell });

  return {
    ...worker,
    catchUp: () =>
      new Promise((resolve) => {
        if (stopping) return resolve();
        catchingUp.push(resolve);
        worker.wake();
      }),
    async stop() {
      stopping = true;
      const drained = sleep(settings.SLUICE_DRAIN_SECONDS * 1000, undefined, { ref: false });
      await Promise.race([Promise.all(attempts), drained]);
      if (attempts.size > 0) await Promise.all([poster.close(), ...attempts]);
      await worker.stop();
      await passAndTell().catch((err: unknown) => logger.warn({ err }, 'leases were left to expire'));
    },
  };
}
