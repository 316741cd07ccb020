import { hash } from 'node:crypto';
import {
  isUniqueViolation,
  prepared,
  queryRows,
  sql,
  type Connection,
  type Fragment,
} from '@sluice/database';
import { z } from 'zod';
import { countRows } from '../rows.ts';
import type { Payloads } from './payloads.ts';

/**
 * One endpoint, or the subscribers of the message's type: those of one account, those at an instant, all accounts', or
 * those of a backend's customers or of one of them.
 */
export type Audience =
  | { endpointId: number }
  | { accountId: string }
  | { subscribedBy: string }
  | 'all'
  | { backendId: string; customerId?: string };

export interface NewMessage<To = Audience> {
  eventId: string;
  event: string;
  body: Buffer;
  audience: To;
  repeatKey: string | undefined;
  /** The account that published it, and can find it again. */
  publisherId?: string;
  /** That account's own id for it. */
  ownId?: string;
  /** The trace that its attempts continue. */
  traceparent?: string;
}

export interface Receipt {
  eventId: string;
  duplicate: boolean;
}

export interface Queued {
  /** One for each message. */
  receipts: Receipt[];
  /** How many endpoints the messages are for, and how many deliveries that makes. Repeats count too. */
  endpointCount: number;
  deliveryCount: number;
}

/** Messages with one key and one audience are one message. The parts name the publisher, and its own id for the event. */
export function repeatKeyOf(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts), 'base64url');
}

/** `a.b.c` is wanted by `a.b.c`, `a.b.*`, `a.*` and `*`. A type under `sluice/` is not wanted by `*`. */
export function patternsOf(type: string): string[] {
  const parts = type.split('.');
  const prefixes = parts.map((_part, length) => [...parts.slice(0, length), '*'].join('.'));
  return [type, ...(type.startsWith('sluice/') ? prefixes.slice(1) : prefixes)];
}

export async function hasSubscribers(connection: Connection, types: readonly string[]): Promise<boolean> {
  const route = JSON.stringify({ patterns: types.flatMap(patternsOf) });
  return (await countRows(connection, prepared(sql`SELECT WHERE endpoints_of_route(${route}) <> '{}'`))) > 0;
}

function routeOf({ event, audience }: NewMessage): object {
  if (audience === 'all') return { patterns: patternsOf(event) };
  return 'endpointId' in audience ? audience : { patterns: patternsOf(event), ...audience };
}

/** As `enqueue_messages` stores it. */
function audienceKeyOf(audience: Audience): string {
  if (audience === 'all') return '';
  if ('backendId' in audience) return audience.customerId ?? 'customers';
  return 'accountId' in audience ? audience.accountId : '';
}

function routeKeyOf({ event, audience }: NewMessage): string {
  if (audience === 'all') return event;
  if ('subscribedBy' in audience) return `${event} ${audience.subscribedBy}`;
  return 'endpointId' in audience ? `#${audience.endpointId}` : `${event} ${audienceKeyOf(audience)}`;
}

function identityOf({ eventId, repeatKey, audience }: NewMessage): string {
  return repeatKey === undefined ? eventId : `${repeatKey} ${audienceKeyOf(audience)}`;
}

const storedRow = z.compile(
  z.object({
    messageId: z.number(),
    firstEventId: z.string().nullable(),
    endpointCount: z.number(),
    deliveryCount: z.number(),
  }),
  {
    strict: true,
  },
);

/**
 * Stores and queues messages in one statement, in the order given. Two publishers must share
 * no repeat key. The statement is made again if it loses a race for a key, which inside a transaction it cannot be: there,
 * the messages must be for one endpoint, whose lock prevents that race.
 */
export async function enqueueMessages(
  connection: Connection,
  payloads: Payloads,
  publisher: string,
  messages: readonly NewMessage[],
  now: Date,
  restMsPerRow = 0,
): Promise<Queued> {
  const firsts = new Map<string, NewMessage>();
  for (const message of messages)
    if (!firsts.has(identityOf(message))) firsts.set(identityOf(message), message);
  const distinct = [...firsts.values()];

  const routes: object[] = [];
  const routeIndexes = new Map<string, number>();
  const repeatKeys = new Set<string>();
  let end = 0;
  const described = distinct.map((message) => {
    const { eventId, event, repeatKey, publisherId, ownId, traceparent, body } = message;
    const routeKey = routeKeyOf(message);
    if (!routeIndexes.has(routeKey)) routeIndexes.set(routeKey, routes.push(routeOf(message)) - 1);
    end += body.length;
    const sharesKey = repeatKey !== undefined && repeatKeys.has(repeatKey);
    if (repeatKey !== undefined) repeatKeys.add(repeatKey);
    return {
      eventId,
      event,
      repeatKey,
      publisherId,
      ownId,
      traceparent,
      sharesKey: sharesKey || undefined,
      route: routeIndexes.get(routeKey),
      start: end - body.length,
      bytes: body.length,
    };
  });

  const bodies = Buffer.concat(distinct.map(({ body }) => body));
  const statement = (alone: boolean): Fragment => sql`
    SELECT * FROM enqueue_messages(${publisher}, ${alone}, ${JSON.stringify(described)}, ${bodies}, ${JSON.stringify(routes)}, ${now}, ${`${restMsPerRow} ms`})`;
  const rows = await queryRows(connection, storedRow, prepared(statement(false))).catch((error: unknown) => {
    if (!isUniqueViolation(error)) throw error;
    return queryRows(connection, storedRow, prepared(statement(true)));
  });

  const storedIds = new Map<string, string>();
  distinct.forEach((message, index) => {
    const { eventId, event, body, traceparent } = message;
    const row = rows[index];
    if (row?.firstEventId === null)
      payloads.remember(row.messageId, { eventId, event, body, tailKey: null, traceparent });
    storedIds.set(identityOf(message), row?.firstEventId ?? eventId);
  });
  const receipts = messages.map((message) => {
    const eventId = storedIds.get(identityOf(message)) ?? message.eventId;
    return { eventId, duplicate: eventId !== message.eventId };
  });
  const { endpointCount = 0, deliveryCount = 0 } = rows[0] ?? {};
  return { receipts, endpointCount, deliveryCount };
}
