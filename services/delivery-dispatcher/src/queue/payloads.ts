import type { Sql } from '@sluice/database';
import { createBatcher } from '@sluice/service-kit';
import { LRUCache } from 'lru-cache';
import type { Payload } from '../sender/poster.ts';

interface StoredMessage {
  eventId: string;
  event: string;
  body: Buffer;
  tailKey: string | null;
}

/** Message bodies, which never change, from memory where possible. */
export interface Payloads {
  get(messageId: number): Promise<Payload>;
  /** Starts reading a message, so that many are read in one query before they are needed. */
  prefetch(messageId: number): void;
  remember(messageId: number, message: StoredMessage): void;
  rememberTail(key: string, tail: Buffer): void;
}

const maxCachedBytes = 32 * 1024 * 1024;
const bytesPerEntry = 400;

/** Reads through a cache. Those who miss the same key together share one read. */
function readThrough<Key extends string | number, Value extends object>(
  cache: LRUCache<Key, Value>,
  read: (key: Key) => Promise<Value>,
): (key: Key) => Promise<Value> {
  const reading = new Map<Key, Promise<Value>>();
  return async (key) => {
    const known = cache.get(key) ?? reading.get(key);
    if (known) return known;
    const started = read(key).finally(() => reading.delete(key));
    reading.set(key, started);
    const value = await started;
    cache.set(key, value);
    return value;
  };
}

export function createPayloads(sql: Sql): Payloads {
  const messages = new LRUCache<number, StoredMessage>({
    maxSize: maxCachedBytes,
    sizeCalculation: ({ body }) => body.length + bytesPerEntry,
  });
  const tails = new LRUCache<string, Buffer>({
    maxSize: maxCachedBytes,
    sizeCalculation: (tail) => tail.length,
  });

  async function selectMessages(ids: number[]): Promise<(StoredMessage | Error)[]> {
    const rows = await sql.query<Omit<StoredMessage, 'body'> & { id: number; body: string }>(
      `SELECT id, event_id AS "eventId", event, body, tail_key AS "tailKey"
       FROM messages WHERE id = ANY ($1) AND body IS NOT NULL`,
      [ids],
    );
    const found = new Map(rows.map(({ id, ...row }) => [id, { ...row, body: Buffer.from(row.body) }]));
    return ids.map((id) => found.get(id) ?? new Error(`Message ${id} has no body`));
  }

  async function selectTails(keys: string[]): Promise<Buffer[]> {
    const rows = await sql.query<{ body: string }>('SELECT body FROM shared_tails WHERE key = ANY ($1)', [
      keys,
    ]);
    return rows.map(({ body }) => Buffer.from(body));
  }

  const readMessage = readThrough(
    messages,
    createBatcher({ maxItems: 200, maxConcurrent: 2, run: selectMessages }),
  );
  // Tails are megabytes each, so only two are on their way at a time.
  const readTail = readThrough(tails, createBatcher({ maxItems: 1, maxConcurrent: 2, run: selectTails }));

  return {
    async get(messageId) {
      const { eventId, event, body, tailKey } = messages.get(messageId) ?? (await readMessage(messageId));
      return { eventId, event, parts: tailKey === null ? [body] : [body, await readTail(tailKey)] };
    },
    prefetch(messageId) {
      // A failure shows when the message is needed.
      if (!messages.has(messageId)) readMessage(messageId).catch(() => {});
    },
    remember: (messageId, message) => void messages.set(messageId, message),
    rememberTail: (key, tail) => void tails.set(key, tail),
  };
}
