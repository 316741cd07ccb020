import {
  credentialMask,
  maxCountedFailures,
  type Delivery,
  type DeliveryAttempt,
  type DeliveryStatus,
} from '@sluice/contracts/public';
import { decodeCursor, toPage, type Page, type Sql } from '@sluice/database';
import { ApiError } from '@sluice/service-kit';
import { z } from 'zod';
import { isWithheld } from '../articles/article-access.ts';
import type { StoredSubscription } from '../subscriptions/find-subscription.ts';

interface DeliveryRow {
  messageId: number;
  eventId: string;
  event: string;
  status: DeliveryStatus;
  attempt: number;
  lastAttempt: DeliveryAttempt | null;
  createdAt: Date;
  retryAt: Date | null;
  finishedAt: Date | null;
}

const columns = `message_id AS "messageId", event_id AS "eventId", event, status, attempts AS attempt,
  attempt_log -> -1 AS "lastAttempt", created_at AS "createdAt", retry_at AS "retryAt", finished_at AS "finishedAt"`;

function present(row: DeliveryRow, subscription: StoredSubscription): Delivery {
  const { mode, endpoint } = subscription;
  const { eventId, event, status, attempt, lastAttempt, retryAt } = row;
  const nextAttemptAt =
    retryAt && endpoint.retryAt && endpoint.retryAt > retryAt ? endpoint.retryAt : retryAt;
  const error = attempt > 0 ? lastAttempt?.error : undefined;
  return {
    eventId,
    event,
    status,
    attempt,
    httpStatus: (attempt > 0 ? lastAttempt?.httpStatus : null) ?? null,
    error: error ?? (status === 'failed' ? 'not delivered within 30 days' : null),
    createdAt: row.createdAt.toISOString(),
    nextAttemptAt: nextAttemptAt?.toISOString() ?? null,
    finishedAt: row.finishedAt?.toISOString() ?? null,
    replayable:
      mode === null &&
      status !== 'pending' &&
      event !== 'subscription.test' &&
      !isWithheld(event, subscription),
  };
}

export async function listDeliveries(
  sql: Sql,
  subscription: StoredSubscription,
  { limit, cursor, status }: { limit: number; cursor?: string; status?: DeliveryStatus },
): Promise<Page<Delivery>> {
  const before = decodeCursor(z.int(), cursor) ?? Number.MAX_SAFE_INTEGER;
  const fetched = await sql.query<DeliveryRow>(
    `SELECT ${columns} FROM (
       SELECT * FROM delivery_records
       WHERE endpoint_id = $1 AND message_id < $2 AND ($3::text IS NULL OR status = $3)
       ORDER BY message_id DESC LIMIT $4
     ) AS newest JOIN messages ON messages.id = message_id
     ORDER BY message_id DESC`,
    [subscription.endpointId, before, status, limit + 1],
  );
  const { rows, nextCursor } = toPage(fetched, limit, (row) => row.messageId);
  return { rows: rows.map((row) => present(row, subscription)), nextCursor };
}

export async function countFailedEvents(sql: Sql, { mode, endpointId }: StoredSubscription): Promise<number> {
  if (mode !== null) return 0;
  const [row] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM (
       SELECT FROM deliveries WHERE endpoint_id = $1 AND status = 'failed'
         AND (SELECT event FROM messages WHERE id = message_id) <> 'subscription.test'
       LIMIT ${maxCountedFailures}
     ) AS failed`,
    [endpointId],
  );
  return row?.count ?? 0;
}

export interface DeliveryDetail {
  messageId: number;
  delivery: Delivery;
  body: string | null;
  attempts: DeliveryAttempt[];
}

/** Some receivers echo the request's headers. The first release stored such answers as they came. */
function withoutEchoedPassword(attempt: DeliveryAttempt): DeliveryAttempt {
  const response = attempt.response.replace(/(?<=\bBasic )[\w+/]+=*/g, (word) =>
    Buffer.from(word, 'base64').includes(':') ? credentialMask : word,
  );
  return { ...attempt, response };
}

export async function findDelivery(
  sql: Sql,
  subscription: StoredSubscription,
  eventId: string,
): Promise<DeliveryDetail> {
  const [row] = await sql.query<DeliveryRow & Pick<DeliveryDetail, 'body' | 'attempts'>>(
    `SELECT ${columns}, attempt_log AS attempts,
       body || coalesce((SELECT body FROM shared_tails WHERE key = tail_key), '') AS body
     FROM messages JOIN delivery_records ON message_id = messages.id WHERE endpoint_id = $1 AND event_id = $2`,
    [subscription.endpointId, eventId],
  );
  if (!row) throw new ApiError('not_found');
  return {
    messageId: row.messageId,
    delivery: present(row, subscription),
    body: row.body,
    attempts: row.attempts.map(withoutEchoedPassword),
  };
}
