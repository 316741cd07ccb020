import { disabledReasonSchema, type DeliveryAttempt } from '@sluice/contracts/public';
import { prepared, queryRow, sql, type Connection } from '@sluice/database';
import { z } from 'zod';
import { destinationKinds } from '../destinations/destination.ts';

const instant = z.string().nullable();
/** A message id and its bytes. */
const untried = z.array(z.tuple([z.number(), z.number()]));

const addressSchema = z.object({
  id: z.number(),
  version: z.number(),
  destination: z.enum(destinationKinds),
  url: z.string(),
  sealedSigningKey: z.string(),
  hasOwnSecret: z.boolean(),
  sealedFormerKeys: z.string().nullable(),
  overlapEndsAt: instant,
  sendsSvixHeaders: z.boolean(),
  format: z.string(),
  sealedHeaders: z.string().nullable(),
  publicOnly: z.boolean(),
});

/** A leased endpoint with the front of its queue. */
const leasedEndpointSchema = z.object({
  id: z.number(),
  accountId: z.string(),
  getsArticles: z.boolean(),
  version: z.number(),
  url: z.string(),
  sealedSigningKey: z.string(),
  /** Null if a URL and a signing key say all. */
  address: addressSchema.nullable(),
  customerId: z.string().nullable(),
  outageSince: instant,
  tripReason: disabledReasonSchema.nullable(),
  maxInFlight: z.number(),
  maxPerSecond: z.number().nullable(),
  ordered: z.boolean(),
  hasBreaker: z.boolean(),
  strikes: z.number(),
  untriedProbes: z.number(),
  retryAt: instant,
  untriedAt: instant,
  nextSendAt: instant,
  untried,
  /** The last untried deliveries, while the endpoint fails and has more than were read. */
  newest: untried,
  /** A message id, its bytes, its attempts, when it is due, and whether a message was delivered since it was queued. */
  retries: z.array(z.tuple([z.number(), z.number(), z.number(), z.string(), z.boolean().nullable()])),
  /** It has failed before, and what it sends is a segment of ranking data. */
  retriesSegment: z.boolean(),
  /** Untried deliveries may follow those given. */
  hasMore: z.boolean(),
});

export type LeasedEndpoint = z.infer<typeof leasedEndpointSchema>;

export const isWebhook = ({ address }: LeasedEndpoint): boolean =>
  (address?.destination ?? 'webhook') === 'webhook';

export interface AttemptResult {
  endpointId: number;
  messageId: number;
  attemptsBefore: number;
  status: 'pending' | 'delivered' | 'failed' | 'cancelled';
  retryAt?: Date;
  /** Empty when the fault was ours, which costs the delivery no attempt. */
  log: DeliveryAttempt[];
}

export interface LeaseReport {
  version: number;
  strikes: number;
  untriedProbes: number;
  retryAt?: Date;
  untriedAt?: Date;
  outageSince?: Date;
  tripReason: LeasedEndpoint['tripReason'];
  nextSendAt?: Date;
  lastDeliveredAt?: Date;
  lastError?: string;
  release: boolean;
  /** With `release`: when the endpoint can next send. Left out, that is now if anything is queued. */
  dueAt?: Date;
}

export interface ReadPosition {
  version: number;
  after: number;
  buffered: number;
  /** New rows need not be read before its next report. */
  hasEnough: boolean;
  reports: boolean;
}

export interface SyncRequest {
  owner: string;
  now: Date;
  leaseUntil: Date;
  reports: Record<number, LeaseReport>;
  results: AttemptResult[];
  positions: Record<number, ReadPosition>;
  /** How many leases may be taken: in all, for each of these accounts, for each other one, and for each of these customers. */
  claims: {
    total: number;
    /** What `total` may rise to while thousands of customers' endpoints are due. */
    most: number;
    byAccount: Record<string, number>;
    otherAccounts: number;
    byCustomer: Record<string, number>;
  };
  waitsForLocks: boolean;
  /** How many deliveries to read ahead for each endpoint. */
  window: number;
}

const answerSchema = z.object({
  /** Leases renewed or newly taken. One that was reported, and is neither here nor locked, is lost or released. */
  endpoints: z.array(leasedEndpointSchema),
  /** Endpoints that someone else had locked. Nothing about them was recorded or read. */
  locked: z.array(z.number()),
  /** Among the accounts that had room. */
  nextDueAt: instant,
});
const rowSchema = z.compile(z.object({ answer: answerSchema }), { strict: true });

export type SyncAnswer = z.infer<typeof answerSchema>;

export async function syncLeases(connection: Connection, request: SyncRequest): Promise<SyncAnswer> {
  const { owner, now, leaseUntil, reports, results, positions, claims, window, waitsForLocks } = request;
  const statement = sql`SELECT sync_leases(
    ${owner}, ${now}, ${leaseUntil}, ${JSON.stringify(reports)}, ${JSON.stringify(results)},
    ${JSON.stringify(positions)}, ${JSON.stringify(claims)}, ${window}, ${waitsForLocks}
  ) AS answer`;
  return (await queryRow(connection, rowSchema, prepared(statement))).answer;
}
