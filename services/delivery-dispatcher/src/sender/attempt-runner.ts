import type { Clock, Pacer } from '@sluice/service-kit';
import { createFairPool } from '../fair-pool.ts';
import type { MakeAttempt } from './attempts.ts';
import type { AttemptEnd, StartedAttempt } from './endpoint-scheduler.ts';
import { isFresh, type Lease } from './lease.ts';
import { createRoundRobin } from './round-robin.ts';

const mebibyte = 1024 * 1024;
/** An endpoint's first attempt counts against this, and is never refused. */
const maxAttemptsAtOnce = 4000;
/** The number of attempts bounds the memory of bodies up to this size. Signing as much costs about one attempt. */
const smallBodyBytes = 16 * 1024;
/** About what an attempt with a small body costs, with its answer, and with its record in PostgreSQL. */
const attemptMs = 0.2;
const sliceMs = 8 * attemptMs;

/** Runs the attempts that the schedulers want, within the replica's connections, memory and time. */
export interface AttemptRunner {
  /** Starts what the lease has to send, now or when its time comes, as far as its account has room. */
  schedule(this: void, lease: Lease): void;
  attempts: ReadonlySet<Promise<void>>;
  /** Nothing starts after this. */
  close(): void;
}

export function createAttemptRunner(
  clock: Clock,
  restMsAfter: Pacer,
  makeAttempt: MakeAttempt,
  finished: (lease: Lease) => void,
): AttemptRunner {
  const attempts = new Set<Promise<void>>();
  const connections = createFairPool(maxAttemptsAtOnce);
  // Receivers known to fail have room of their own, so that they cannot crowd out the rest.
  const memory = { usual: createFairPool(128 * mebibyte), probes: createFairPool(32 * mebibyte) };
  let closed = false;

  function mayStart(lease: Lease, nowMs: number): boolean {
    if (closed || lease.ending || lease.waitsForRoom || !isFresh(lease, nowMs)) return false;
    return lease.scheduler.inFlight === 0 || connections.hasRoom(lease, 1);
  }

  function send(lease: Lease, started: StartedAttempt): Promise<AttemptEnd> {
    const { endpoint } = lease.scheduler;
    const stillWanted = (): boolean =>
      !closed && lease.scheduler.endpoint.version === endpoint.version && isFresh(lease, clock.nowMs());
    if (started.bytes <= smallBodyBytes) return makeAttempt(endpoint, started, stillWanted);
    lease.waitsForRoom = true;
    return (started.isProbe ? memory.probes : memory.usual).run(lease, started.bytes, () => {
      lease.waitsForRoom = false;
      schedule(lease);
      return makeAttempt(endpoint, started, stillWanted);
    });
  }

  function start(lease: Lease, started: StartedAttempt): void {
    const release = connections.take(lease, 1);
    const attempt = send(lease, started).then((end) => {
      attempts.delete(attempt);
      release();
      lease.scheduler.finish(started, end, clock.nowMs());
      schedule(lease);
      finished(lease);
    });
    attempts.add(attempt);
  }

  const startSoon = createRoundRobin<Lease>(sliceMs, restMsAfter, (lease) => {
    const nowMs = clock.nowMs();
    const started = mayStart(lease, nowMs) ? lease.scheduler.take(nowMs) : undefined;
    if (started) start(lease, started);
    schedule(lease);
    return attemptMs * (1 + (started?.bytes ?? 0) / smallBodyBytes);
  });

  function schedule(lease: Lease): void {
    const nowMs = clock.nowMs();
    lease.cancelTimer?.();
    lease.cancelTimer = undefined;
    if (!mayStart(lease, nowMs)) return;
    const delayMs = lease.scheduler.nextStartMs(nowMs) - nowMs;
    if (delayMs <= 0) startSoon(lease, lease);
    else if (delayMs < Infinity) lease.cancelTimer = clock.schedule(delayMs, () => schedule(lease));
  }

  return { schedule, attempts, close: () => void (closed = true) };
}
