import { randomUUID } from 'node:crypto';
import { articleReceiptSchema, sendArticleEvent, type ArticleReceipt } from '@sluice/contracts/public';
import { signIngest } from '@sluice/contracts/signing';
import { SluiceError } from '../api/sluice-error.ts';
import { errorOf, exchange, jsonOf } from '../api/transport.ts';
import { backoffMs, sleep } from '../backoff.ts';

export interface Connection {
  baseUrl: string;
  keyId: string;
  secret: string;
  /** Called before each wait. */
  onRetry?: (error: SluiceError, waitMs: number) => void;
}

const attemptTimeoutMs = 60_000;
const firstWaitMs = 250;
const longestWaitMs = 30_000;
const longestRetryAfterSeconds = 86_400;
// Status 0 is a network failure.
const retriedStatuses = new Set([0, 429, 500, 502, 503, 504]);

async function attempt(
  { baseUrl, keyId, secret }: Connection,
  body: string,
  signal?: AbortSignal,
): Promise<ArticleReceipt> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomUUID();
  const answer = await exchange({
    method: 'POST',
    url: baseUrl + sendArticleEvent.path,
    headers: {
      'content-type': 'application/json',
      'x-webhook-key-id': keyId,
      'x-webhook-timestamp': timestamp,
      'x-webhook-nonce': nonce,
      'x-webhook-signature': signIngest(secret, timestamp, nonce, body),
    },
    body,
    signal,
    timeoutMs: attemptTimeoutMs,
  });
  const json = jsonOf(answer);
  // A 200 from something else, like a sign-in page, must not empty the outbox.
  const receipt = articleReceiptSchema.safeParse(json).data;
  if (answer.status !== 200 || !receipt) throw errorOf(answer, json);
  return receipt;
}

/** Tries until the event is accepted, or refused for a reason that waiting cannot mend. */
export async function sendEvent(
  connection: Connection,
  body: string,
  signal?: AbortSignal,
): Promise<ArticleReceipt> {
  for (let failures = 1; ; failures += 1) {
    try {
      return await attempt(connection, body, signal);
    } catch (error) {
      if (!(error instanceof SluiceError) || !retriedStatuses.has(error.status)) throw error;
      const askedMs = Math.min(error.retryAfterSeconds ?? 0, longestRetryAfterSeconds) * 1000;
      const waitMs = askedMs + backoffMs(failures, firstWaitMs, longestWaitMs);
      connection.onRetry?.(error, waitMs);
      await sleep(waitMs, signal);
    }
  }
}
