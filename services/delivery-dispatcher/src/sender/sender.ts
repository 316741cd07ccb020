import { setTimeout as sleep } from 'node:timers/promises';
import type { ServiceContext } from '@sluice/service-host';
import { createWorker, pause, type Worker } from '@sluice/service-kit';
import type { Destination } from '../destinations/destination.ts';
import type { Payloads } from '../queue/payloads.ts';
import type { Settings } from '../settings.ts';
import type { TimeShare } from '../time-share.ts';
import { createAttemptRunner } from './attempt-runner.ts';
import { createAttempts } from './attempts.ts';
import { busyAccountsOf, leasesOfBusyAccount } from './busy-accounts.ts';
import { gatherMsAfter, leastGatherMs, pacedGatherMsAfter } from './gather.ts';
import { covers, createLeases, type PassResult, type PassScope } from './leases.ts';

interface Changed {
  accountId: string;
  /** Without it, any of the account's. */
  endpointId?: number;
}

export interface Sender extends Worker {
  /** Resolves once this replica has seen what was committed for the endpoint. Others hear of it by NOTIFY. */
  catchUp(changed: Changed): Promise<void>;
}

function isHeldUp({ accountId, endpointId }: Changed, { locked, leases }: PassResult): boolean {
  if (endpointId !== undefined) return locked.includes(endpointId);
  return leases.some((lease) => lease.accountId === accountId && lease.lockedSinceMs !== undefined);
}

const pollMs = { idle: 5000, withLeases: 1000 };
const staysBusyMs = 1000;

/**
 * Two loops take leases and record results. The main one waits for no lock, and hands every account that turns out
 * busy to the other, so that its passes stay short. An account changes loops only at the end of a pass of the loop that
 * has it, and so is never in two passes at once.
 */
export function createSender(
  context: ServiceContext<Settings>,
  payloads: Payloads,
  destination: Destination,
  { restMsAfter, isContended }: TimeShare,
): Sender {
  const { clock, logger, settings } = context;
  /** By account, until when, on the monotonic clock. */
  const busyUntilMs = new Map<string, number>();
  const catchingUp = new Set<Changed & { resolve(): void }>();
  const wakeFor = ({ accountId }: { accountId: string }): void =>
    (busyUntilMs.has(accountId) ? busyLoop : mainLoop).wake();
  const runner = createAttemptRunner(
    clock,
    restMsAfter,
    createAttempts(context, payloads, destination),
    wakeFor,
  );
  const leases = createLeases(context, payloads, runner.schedule);
  let stopping = false;

  function handOver(scope: PassScope, result: PassResult): void {
    const nowMs = performance.now();
    for (const accountId of busyAccountsOf(result.leases, nowMs)) {
      busyUntilMs.set(accountId, nowMs + staysBusyMs);
      if (!scope.isForNamed) busyLoop.wake();
    }
    for (const [accountId, untilMs] of scope.isForNamed ? busyUntilMs : []) {
      if (untilMs > nowMs || !covers(scope, accountId)) continue;
      busyUntilMs.delete(accountId);
      mainLoop.wake();
    }
  }

  function pauseMsAfter({ leases: held, locked, nextDueAt }: PassResult): number {
    const nowMs = clock.nowMs();
    if (locked.length > 0 || held.some(({ scheduler }) => scheduler.isIdle(nowMs))) return 0;
    const untilDueMs = nextDueAt === null ? Infinity : Date.parse(nextDueAt) - nowMs;
    const isIdle = held.length === 0 && busyUntilMs.size === 0;
    return Math.min(Math.max(untilDueMs, leastGatherMs), isIdle ? pollMs.idle : pollMs.withLeases);
  }

  function createLoop(name: string, rules: Omit<PassScope, 'named' | 'isPaced'>): Worker {
    let nextPassMs = 0;

    async function run(): Promise<number> {
      if (rules.isForNamed && busyUntilMs.size === 0) return pollMs.idle;
      await pause(nextPassMs - performance.now());
      const startedMs = performance.now();
      const named = new Set(busyUntilMs.keys());
      // One that only waits for its receivers counts as contended by the one that works, which may well be alone.
      const isPaced = rules.isForNamed && [...named].every(isContended);
      const scope = { ...rules, named, isPaced };
      const waiting = [...catchingUp].filter(({ accountId }) => covers(scope, accountId));
      const result = await leases.pass(scope).catch((error: unknown) => {
        for (const one of waiting) one.resolve();
        throw error;
      });
      for (const one of waiting) if (!isHeldUp(one, result)) one.resolve();
      handOver(scope, result);
      const endedMs = performance.now();
      const endpoints = result.endpoints.filter(
        ({ accountId }) => busyUntilMs.has(accountId) === rules.isForNamed,
      );
      const pass = { endpoints, results: result.results, tookMs: endedMs - startedMs };
      nextPassMs = endedMs + (isPaced ? pacedGatherMsAfter(pass.tookMs) : gatherMsAfter(pass));
      return pauseMsAfter(result);
    }

    return createWorker({ name, clock, logger, run });
  }

  const mainLoop = createLoop('push sender', {
    isForNamed: false,
    maxClaimsPerAccount: leasesOfBusyAccount,
    waitsForLocks: false,
  });
  const busyLoop = createLoop('push sender for busy accounts', {
    isForNamed: true,
    maxClaimsPerAccount: Infinity,
    waitsForLocks: true,
  });
  const loops = [mainLoop, busyLoop];

  return {
    start: () => loops.forEach((loop) => loop.start()),
    wake: () => loops.forEach((loop) => loop.wake()),
    catchUp: ({ accountId, endpointId }) =>
      new Promise((resolve) => {
        if (stopping) return resolve();
        const waiter = {
          accountId,
          endpointId,
          resolve(): void {
            catchingUp.delete(waiter);
            resolve();
          },
        };
        catchingUp.add(waiter);
        wakeFor(waiter);
      }),
    async stop() {
      stopping = true;
      runner.close();
      leases.close();
      for (const waiter of catchingUp) waiter.resolve();
      const drained = sleep(settings.SLUICE_DRAIN_SECONDS * 1000, undefined, { ref: false });
      await Promise.race([Promise.all(runner.attempts), drained]);
      if (runner.attempts.size > 0) await Promise.all([destination.close(), ...runner.attempts]);
      await Promise.all(loops.map((loop) => loop.stop()));
      await leases
        .pass({
          named: new Set(),
          isForNamed: false,
          maxClaimsPerAccount: 0,
          waitsForLocks: true,
          isPaced: false,
        })
        .catch((err: unknown) => logger.warn({ err }, 'leases were left to expire'));
    },
  };
}
