import { setTimeout as sleep } from 'node:timers/promises';
import { execute, queryRows, sql, type Connection, type Database } from '@sluice/database';
import { createWorker, type Clock, type Logger, type Worker } from '@sluice/service-kit';
import pTimeout from 'p-timeout';
import { z } from 'zod';
import type { Bus, Message } from './bus.ts';

// Kafka refuses a request over 1 MB, and kafkajs does not split one.
const maxBatchBytes = 512 * 1024;
const maxBatchRows = 1000;
const bytesPerMessage = 128;
/** A send costs the broker and every consumer as much as dozens of messages, so under load messages gather. */
const gatherMs = { perMessage: 5, most: 100 };
const pollMs = 5000;
const heldElsewhereMs = 200;
const stopWithinMs = 2000;

const outboxRow = z.compile(
  z.object({
    position: z.number(),
    topic: z.string(),
    key: z.string(),
    value: z.string(),
    bytes: z.number(),
  }),
);

// The first row always goes, whatever its size.
const selectBatch = sql`
  SELECT position, topic, key, value, bytes FROM (
    SELECT *, row_number() OVER oldest AS place, sum(octet_length(value) + ${bytesPerMessage}) OVER oldest AS bytes
    FROM (SELECT * FROM outbox ORDER BY position LIMIT ${maxBatchRows}) AS waiting
    WINDOW oldest AS (ORDER BY position)
  ) AS measured
  WHERE place = 1 OR bytes < ${maxBatchBytes}
  ORDER BY position`;

/**
 * Moves a service's outbox to the bus, oldest first. One replica relays at a time, which keeps the order. One that
 * wakes after losing its lock can only finish the send it had begun, which repeats what its successor has sent.
 */
export function createRelay(database: Database, bus: Bus, clock: Clock, logger: Logger): Worker {
  /** A silent bus must not hold up a stop. The rows stay, so the next relay sends them. */
  function publish(rows: Message[], signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const published = bus.publish(rows).then(resolve, reject);
      const giveUp = (): void =>
        void pTimeout(published, { milliseconds: stopWithinMs, message: false }).then(() =>
          reject(signal.reason),
        );
      signal.addEventListener('abort', giveUp);
      void published.then(() => signal.removeEventListener('abort', giveUp));
    });
  }

  async function drain(connection: Connection, signal: AbortSignal): Promise<number> {
    while (!signal.aborted) {
      const rows = await queryRows(connection, outboxRow, selectBatch);
      if (rows.length === 0) break;
      const startedMs = performance.now();
      await publish(rows, signal);
      // A deletion lost in a crash only sends the rows again, so it need not wait for the disk.
      await execute(
        connection,
        sql`
        DELETE FROM outbox WHERE position = ANY (${rows.map((row) => row.position)})
          AND (SELECT set_config('synchronous_commit', 'off', true)) = 'off'`,
      );
      if (rows.length === maxBatchRows || (rows.at(-1)?.bytes ?? 0) > maxBatchBytes / 2) continue;
      const nextMs = startedMs + Math.min((rows.length - 1) * gatherMs.perMessage, gatherMs.most);
      const earlyMs = nextMs - performance.now();
      if (earlyMs > 0) await sleep(earlyMs);
    }
    return pollMs;
  }

  return createWorker({
    name: 'outbox relay',
    clock,
    logger,
    run: async (signal) => (await database.tryWithLock('outbox', drain, signal)) ?? heldElsewhereMs,
  });
}
