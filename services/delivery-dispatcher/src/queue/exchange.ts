import type { DeliveryAttempt } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';

/** A leased endpoint with the front of its queue. */
export interface LeasedEndpoint {
  id: number;
  accountId: string;
  getsArticles: boolean;
  version: number;
  url: string;
  sealedSigningKey: string;
  maxInFlight: number;
  maxPerSecond: number | null;
  ordered: boolean;
  hasBreaker: boolean;
  strikes: number;
  untriedProbes: number;
  retryAt: string | null;
  untriedAt: string | null;
  nextSendAt: string | null;
  untried: [messageId: number, bytes: number][];
  /** The last untried deliveries, while the endpoint fails and has more than were read. */
  newest: [messageId: number, bytes: number][];
  retries: [
    messageId: number,
    bytes: number,
    attempts: number,
    retryAt: string,
    wasOvertaken: boolean | null,
  ][];
  /** It has failed before, and what it sends is a segment of ranking data. */
  retriesSegment: boolean;
  /** Untried deliveries may follow those given. */
  hasMore: boolean;
}

export interface AttemptResult {
  endpointId: number;
  messageId: number;
  attemptsBefore: number;
  status: 'pending' | 'delivered' | 'failed' | 'cancelled';
  retryAt?: Date;
  /** Empty when the fault was ours, which costs the delivery no attempt. */
  log: DeliveryAttempt[];
}

export interface LaneReport {
  version: number;
  strikes: number;
  untriedProbes: number;
  retryAt?: Date;
  untriedAt?: Date;
  nextSendAt?: Date;
  lastDeliveredAt?: Date;
  lastError?: string;
  release: boolean;
  /** With `release`: when the endpoint can next send. Left out, that is now if anything is queued. */
  dueAt?: Date;
}

export interface LanePosition {
  version: number;
  after: number;
  buffered: number;
  reports: boolean;
}

export interface ExchangeRequest {
  owner: string;
  now: Date;
  leaseUntil: Date;
  reports: Record<number, LaneReport>;
  results: AttemptResult[];
  positions: Record<number, LanePosition>;
  /** How many leases may be taken: in all, for each of these accounts, and for each other one. */
  claims: { total: number; byAccount: Record<string, number>; otherAccounts: number };
  waitsForLocks: boolean;
  /** How many deliveries to read ahead for each endpoint. */
  window: number;
}

export interface ExchangeAnswer {
  /** Leases renewed or newly taken. A lane that reported and is neither here nor locked has lost or released its lease. */
  lanes: LeasedEndpoint[];
  /** Endpoints that someone else had locked. Nothing about them was recorded or read. */
  locked: number[];
  /** Among the accounts that had room. */
  nextDueAt: string | null;
}

export async function exchange(sql: Sql, request: ExchangeRequest): Promise<ExchangeAnswer> {
  const { owner, now, leaseUntil, reports, results, positions, claims, window, waitsForLocks } = request;
  const documents = [reports, results, positions, claims].map((document) => JSON.stringify(document));
  const [row] = await sql.query<{ answer: ExchangeAnswer }>(
    'SELECT exchange_leases($1, $2, $3, $4, $5, $6, $7, $8, $9) AS answer',
    [owner, now, leaseUntil, ...documents, window, waitsForLocks],
    'exchange',
  );
  return row?.answer ?? { lanes: [], locked: [], nextDueAt: null };
}
