import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@sluice/service-kit';
import type { EachBatchPayload } from 'kafkajs';
import type { MessageHandler } from './bus.ts';

export const heartbeatMs = 1000;
const retryMs = 1000;
/** A handler that takes longer is taken to be stuck, and its partition goes to another replica. */
const longestHandlingMs = 300_000;

interface Handling {
  prefix: string;
  handler: MessageHandler;
  signal: AbortSignal;
  logger: Logger;
}

// kafkajs sends none while a handler runs, so a batch that outlasts the session would come again for ever.
async function withHeartbeats(payload: EachBatchPayload, work: Promise<void>): Promise<void> {
  const untilMs = performance.now() + longestHandlingMs;
  const timer = setInterval(() => {
    // The heartbeat that follows the batch meets the same failure, and acts on it.
    if (performance.now() < untilMs) payload.heartbeat().catch(() => {});
  }, heartbeatMs);
  await work.finally(() => clearInterval(timer));
}

/** Offers a batch to the handler until it takes it, or the consumer stops or loses the partition. */
export async function handleKafkaBatch(
  payload: EachBatchPayload,
  { prefix, handler, signal, logger }: Handling,
): Promise<void> {
  const topic = payload.batch.topic.slice(prefix.length);
  const messages = payload.batch.messages.map(({ key, value }) => ({
    topic,
    key: String(key ?? ''),
    value: String(value ?? ''),
  }));
  while (payload.isRunning() && !payload.isStale() && !signal.aborted) {
    try {
      await withHeartbeats(payload, handler(topic, messages));
      payload.resolveOffset(payload.batch.lastOffset());
      return;
    } catch (err) {
      logger.error({ err, topic }, 'handling messages failed; they will be tried again');
      await payload.heartbeat();
      await sleep(retryMs);
    }
  }
}
