import type { Outcome } from '../destinations/destination.ts';
import {
  isWebhook,
  type AttemptResult,
  type ReadPosition,
  type LeaseReport,
  type LeasedEndpoint,
} from '../queue/sync-leases.ts';
import {
  afterFailure,
  hasTripped,
  healthy,
  held,
  maxAttempts,
  maxRetryAfterMs,
  shortened,
  waitMs,
  withOutage,
  type Failure,
  type RetrySchedule,
} from './backoff.ts';

interface Pending {
  messageId: number;
  bytes: number;
  attempts: number;
  retryAtMs: number;
  wasOvertaken: boolean;
}

export interface StartedAttempt extends Pending {
  generation: number;
  isProbe: boolean;
}

/** `not_sent` is our own fault: the delivery goes again shortly, and the receiver is not blamed. */
export type AttemptEnd = Outcome | 'not_sent' | 'cancelled';

// Sends may bunch by this much, which lets a late timer catch up. Their spacing is widened to pay for it.
const pacingSlackMs = 5;
const pacingPeriodMs = 1000 + pacingSlackMs;
const ownFaultPauseMs = 1000;

const msOf = (instant: string | null): number => (instant === null ? 0 : Date.parse(instant));
const dateOf = (ms: number): Date | undefined =>
  ms > 0 && ms < Infinity ? new Date(Math.ceil(ms)) : undefined;

function untriedOf([messageId, bytes]: LeasedEndpoint['untried'][number]): Pending {
  return { messageId, bytes, attempts: 0, retryAtMs: 0, wasOvertaken: false };
}

function kindOf({ retriesSegment, ordered }: LeasedEndpoint): Failure['kind'] {
  if (retriesSegment) return 'segment';
  return ordered ? 'ordered' : 'unordered';
}

/**
 * Decides what one leased endpoint sends next. One replica holds an endpoint at a time, so its limits, order
 * and backoff are kept here, in memory, and reach PostgreSQL in sets. It does no I/O.
 */
export class EndpointScheduler {
  endpoint: LeasedEndpoint;
  inFlight = 0;
  readonly #schedule: RetrySchedule;
  #untried: Pending[] = [];
  /** The back of the queue, where it lies beyond `#untried`. */
  #newest: Pending[] = [];
  #retries: Pending[] = [];
  #readThrough = 0;
  #hasMore = false;
  /** Under way, or finished and not yet recorded. */
  readonly #taken = new Set<number>();
  #results: AttemptResult[] = [];
  #health = healthy;
  /** Each strike begins a generation. Attempts of an earlier one say nothing new about the receiver. */
  #generation = 0;
  #inFlightOfGeneration = 0;
  #nextSendAtMs = 0;
  #lastDeliveredAtMs = 0;
  #lastError: string | undefined;

  constructor(endpoint: LeasedEndpoint, schedule: RetrySchedule) {
    this.#schedule = schedule;
    this.endpoint = endpoint;
    this.#restart(endpoint);
    this.refill(endpoint, 0);
  }

  get results(): readonly AttemptResult[] {
    return this.#results;
  }

  /** Deliveries that were read from the queue, and whose end is not recorded yet. */
  get unrecorded(): number {
    return this.#untried.length + this.#retries.length + this.#taken.size;
  }

  /** They are few, all are successes, and there is more to send without reading on. */
  get resultsCanWait(): boolean {
    return (
      this.#results.length < this.endpoint.maxInFlight &&
      this.#untried.length > 0 &&
      this.#results.every(({ status }) => status === 'delivered')
    );
  }

  get tripped(): boolean {
    return hasTripped(this.endpoint, this.#health);
  }

  #restart(endpoint: LeasedEndpoint): void {
    const { strikes, untriedProbes, tripReason } = endpoint;
    this.#health = {
      strikes,
      untriedProbes,
      retryAtMs: msOf(endpoint.retryAt),
      untriedAtMs: msOf(endpoint.untriedAt),
      outageSinceMs: msOf(endpoint.outageSince),
      tripReason,
    };
    this.#nextSendAtMs = Math.max(this.#nextSendAtMs, msOf(endpoint.nextSendAt));
    this.#untried = [];
    this.#readThrough = 0;
    this.#beginGeneration();
  }

  #beginGeneration(): void {
    this.#generation += 1;
    this.#inFlightOfGeneration = 0;
  }

  /** Takes in what was read after the first `recorded` results were stored. */
  refill(endpoint: LeasedEndpoint, recorded: number): void {
    for (const { messageId } of this.#results.splice(0, recorded)) this.#taken.delete(messageId);
    if (endpoint.version !== this.endpoint.version) this.#restart(endpoint);
    this.endpoint = endpoint;
    this.#hasMore = endpoint.hasMore;
    for (const row of endpoint.untried) {
      [this.#readThrough] = row;
      if (!this.#taken.has(this.#readThrough)) this.#untried.push(untriedOf(row));
    }
    this.#newest = endpoint.newest
      .filter(([messageId]) => messageId > this.#readThrough && !this.#taken.has(messageId))
      .map(untriedOf);
    this.#retries = endpoint.retries
      .filter(([messageId]) => !this.#taken.has(messageId))
      .map(([messageId, bytes, attempts, retryAt, wasOvertaken]) => ({
        messageId,
        bytes,
        attempts,
        retryAtMs: msOf(retryAt),
        wasOvertaken: wasOvertaken === true,
      }));
  }

  #next(nowMs: number): Pending | undefined {
    const [untried, retry] = [this.#untried[0], this.#retries[0]];
    if (this.endpoint.ordered) {
      if (this.#results.some(({ status }) => status === 'pending')) return undefined;
      if (!untried) return this.#hasMore ? undefined : retry;
      return retry && retry.messageId < untried.messageId ? retry : untried;
    }
    // The newest event is the least likely to share the fault of those that failed.
    if (this.#health.strikes > 0) return this.#newest.at(-1) ?? this.#untried.at(-1) ?? retry;
    return retry && retry.retryAtMs <= nowMs ? retry : (untried ?? retry);
  }

  #startMsOf(pending: Pending | undefined): number {
    const { ordered, maxInFlight } = this.endpoint;
    const { strikes, retryAtMs, untriedAtMs } = this.#health;
    if (!pending || this.tripped || this.inFlight >= (ordered ? 1 : maxInFlight)) return Infinity;
    if (strikes > 0 && this.#inFlightOfGeneration > 0) return Infinity;
    const probeAtMs = ordered || pending.retryAtMs > 0 ? retryAtMs : untriedAtMs;
    return Math.max(pending.retryAtMs, probeAtMs, this.#nextSendAtMs);
  }

  /** When the next attempt may start; infinite while that depends on something other than time. */
  nextStartMs(nowMs: number): number {
    return this.#startMsOf(this.#next(nowMs));
  }

  take(nowMs: number): StartedAttempt | undefined {
    const pending = this.#next(nowMs);
    if (!pending || this.#startMsOf(pending) > nowMs) return undefined;
    if (pending.retryAtMs > 0) this.#retries.shift();
    else if (pending === this.#untried[0]) this.#untried.shift();
    else (this.#newest.length > 0 ? this.#newest : this.#untried).pop();
    this.#taken.add(pending.messageId);
    this.inFlight += 1;
    this.#inFlightOfGeneration += 1;
    const { maxPerSecond } = this.endpoint;
    if (maxPerSecond !== null)
      this.#nextSendAtMs =
        Math.max(this.#nextSendAtMs, nowMs - pacingSlackMs) + pacingPeriodMs / maxPerSecond;
    const { messageId, bytes, attempts, retryAtMs, wasOvertaken } = pending;
    const isProbe = this.#health.strikes > 0;
    return { messageId, bytes, attempts, retryAtMs, wasOvertaken, generation: this.#generation, isProbe };
  }

  finish(started: StartedAttempt, outcome: AttemptEnd, nowMs: number): void {
    const counts = started.generation === this.#generation;
    this.inFlight -= 1;
    if (counts) this.#inFlightOfGeneration -= 1;
    const result: AttemptResult = {
      endpointId: this.endpoint.id,
      messageId: started.messageId,
      attemptsBefore: started.attempts,
      status: 'pending',
      log: typeof outcome === 'string' ? [] : [outcome.attempt],
    };
    this.#results.push(result);

    if (outcome === 'not_sent') {
      this.#nextSendAtMs = Math.max(this.#nextSendAtMs, nowMs + ownFaultPauseMs);
      result.retryAt = new Date(nowMs);
    } else if (outcome === 'cancelled' || outcome.verdict === 'cancelled') {
      result.status = 'cancelled';
    } else if (outcome.verdict === 'delivered') {
      result.status = 'delivered';
      this.#lastDeliveredAtMs = nowMs;
      this.#health = counts ? healthy : { ...this.#health, outageSinceMs: 0 };
    } else if (outcome.verdict === 'undeliverable') {
      result.status = 'failed';
      if (counts) this.#health = healthy;
    } else {
      this.#lastError = outcome.attempt.error ?? undefined;
      Object.assign(result, this.#afterFailure(started, outcome, counts, nowMs));
    }
  }

  #afterFailure(
    started: StartedAttempt,
    outcome: Outcome,
    counts: boolean,
    nowMs: number,
  ): Partial<AttemptResult> {
    const failure: Failure = {
      kind: kindOf(this.endpoint),
      wasRefused: outcome.verdict === 'refused',
      isGone: outcome.verdict === 'gone',
      startedAtMs: nowMs - outcome.attempt.durationMs,
      wasUntried: started.attempts === 0,
      wasOvertaken: started.wasOvertaken,
      lastDeliveredAtMs: this.#lastDeliveredAtMs,
    };
    const isPush = isWebhook(this.endpoint);
    const schedule = isPush || failure.wasRefused ? this.#schedule : shortened(this.#schedule);
    if (counts && !isPush && failure.wasRefused) {
      // Many people's messages share this endpoint, and one's must not slow the others'.
      this.#health = healthy;
    } else if (counts) {
      this.#health = afterFailure(this.#health, failure, nowMs, schedule);
      if (this.endpoint.customerId !== null) this.#health = withOutage(this.#health, failure, nowMs);
      this.#beginGeneration();
    }
    const askedMs = Math.min(outcome.retryAfterMs, maxRetryAfterMs);
    if (askedMs > 0 && this.#health.strikes > 0) this.#health = held(this.#health, askedMs, nowMs);
    const attempts = started.attempts + 1;
    const retryAt = new Date(nowMs + Math.max(waitMs(schedule, attempts), askedMs));
    // Only a webhook's deliveries can be replayed. Any other stays queued, and its log stops growing.
    if (!isPush) return attempts > maxAttempts ? { retryAt, log: [] } : { retryAt };
    // Were it to fail, the next event would reach the receiver first when that is back.
    const keepsItsPlace = failure.kind === 'ordered' && !failure.wasRefused;
    return attempts >= maxAttempts && !keepsItsPlace ? { status: 'failed' } : { retryAt };
  }

  /** Nothing is under way or about to start, and enough of the queue is known to say when that changes. */
  isIdle(nowMs: number): boolean {
    if (this.inFlight > 0 || this.tripped || (this.#hasMore && this.#untried.length === 0)) return false;
    if (this.#results.some(({ status }) => status === 'pending')) return false;
    return this.nextStartMs(nowMs) > nowMs + pacingPeriodMs;
  }

  /** A paced endpoint waits so long for its turn that one delivery is enough to have read ahead. */
  position(reports: boolean, isPaced = false): ReadPosition {
    return {
      version: this.endpoint.version,
      after: this.#readThrough,
      buffered: this.#untried.length,
      hasEnough: this.#untried.length >= (isPaced ? 1 : this.endpoint.maxInFlight),
      reports,
    };
  }

  report(release: boolean, dueAtMs: number): LeaseReport {
    const { strikes, untriedProbes, retryAtMs, untriedAtMs, outageSinceMs, tripReason } = this.#health;
    const failed = this.#results.some(({ status }) => status !== 'delivered');
    const delivered = this.#results.some(({ status }) => status === 'delivered');
    return {
      version: this.endpoint.version,
      strikes,
      untriedProbes,
      retryAt: dateOf(retryAtMs),
      untriedAt: dateOf(untriedAtMs),
      outageSince: dateOf(outageSinceMs),
      tripReason,
      nextSendAt: dateOf(this.#nextSendAtMs),
      lastDeliveredAt: delivered ? dateOf(this.#lastDeliveredAtMs) : undefined,
      lastError: failed ? this.#lastError : undefined,
      release,
      dueAt: dateOf(dueAtMs),
    };
  }
}
