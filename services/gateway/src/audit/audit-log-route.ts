import { instantInput } from '@sluice/contracts/core';
import { accountRoutes as routes, auditLogEntrySchema, type AuditLogEntry } from '@sluice/contracts/public';
import { decodeCursor, toPage, type Sql } from '@sluice/database';
import { handle, type RouteHandler } from '@sluice/service-kit';
import { z } from 'zod';

type Row = Omit<AuditLogEntry, 'occurredAt' | 'changes'> & { occurredAt: Date; changes: string };

const cursorSchema = z.tuple([instantInput, z.string()]);

// Not prepared, so each call is planned with its absent filters gone and takes the index that fits.
const selectEntries = `
  SELECT entry.id, occurred_at AS "occurredAt", request_id AS "requestId", action, changes,
    actor_account_id AS "actorAccountId", actor.name AS "actorName", actor.email AS "actorEmail",
    actor_key_id AS "actorKeyId", (SELECT name FROM api_keys WHERE id = actor_key_id) AS "actorKeyName",
    subject_id AS "subjectId",
    coalesce(
      (SELECT name FROM accounts WHERE id = subject_id),
      (SELECT name FROM api_keys WHERE id = subject_id)
    ) AS "subjectName"
  FROM (
    SELECT * FROM audit_entries
    WHERE ($1::text IS NULL OR actor_account_id = $1)
      AND ($2::text IS NULL OR CASE WHEN strpos($2, '.') > 0 THEN action = $2 ELSE subject_type = $2 END)
      AND ($3::text IS NULL OR subject_id = $3)
      AND ($4::timestamptz IS NULL OR occurred_at >= $4)
      AND ($5::timestamptz IS NULL OR occurred_at < $5)
      AND ($6::timestamptz IS NULL OR (occurred_at, id) < ($6, $7))
    ORDER BY occurred_at DESC, id DESC
    LIMIT $8
  ) entry
  LEFT JOIN accounts actor ON actor.id = actor_account_id
  ORDER BY occurred_at DESC, entry.id DESC`;

export function auditLogRoute(sql: Sql): RouteHandler {
  return handle(routes.listAuditLog, async ({ query }) => {
    const [beforeTime, beforeId] = decodeCursor(cursorSchema, query.cursor) ?? [];
    // RFC 3339 allows offsets that PostgreSQL refuses, so instants go as dates.
    const instants = [query.from, query.to, beforeTime].map((text) => text && new Date(text));
    const values = [
      query.actorAccountId,
      query.action,
      query.subjectId,
      ...instants,
      beforeId,
      query.limit + 1,
    ];
    const fetched = await sql.query<Row>(selectEntries, values);
    const { rows, nextCursor } = toPage(fetched, query.limit, (row) => [row.occurredAt, row.id]);
    const entries = rows.map((row) => ({
      ...row,
      occurredAt: row.occurredAt.toISOString(),
      changes: auditLogEntrySchema.shape.changes.parse(JSON.parse(row.changes)),
    }));
    return { entries, nextCursor };
  });
}
