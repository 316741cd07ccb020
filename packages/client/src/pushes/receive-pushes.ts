import type { IncomingMessage, ServerResponse } from 'node:http';
import getRawBody from 'raw-body';
import { createMemorySeenStore, type SeenStore } from './seen-store.ts';
import {
  PushError,
  signingKeysOf,
  verifyPush,
  type VerifiedPush,
  type VerifyOptions,
} from './verify-push.ts';

export interface ReceiveOptions extends VerifyOptions {
  /** If it throws, the push is not recorded as seen, and Sluice sends it again. */
  onPush(push: VerifiedPush): unknown;
  onRefusal?(error: PushError): void;
  /** By default the newest 100,000 ids, in memory. */
  seen?: SeenStore;
}

export type PushMiddleware = (
  request: IncomingMessage,
  response: ServerResponse,
  next: (error: unknown) => void,
) => void;

// Twice the largest push.
const maxBodyBytes = 4_000_000;

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  if ('body' in request && Buffer.isBuffer(request.body)) return request.body;
  if (request.readableEnded) {
    throw new Error(
      'The body was already parsed. Mount receivePushes before express.json(): it needs the raw bytes.',
    );
  }
  return getRawBody(request, { limit: maxBodyBytes, length: request.headers['content-length'] }).catch(() => {
    request.resume();
    throw new PushError('invalid_body', `The body broke off, or is larger than ${maxBodyBytes} bytes.`);
  });
}

function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

/** Express middleware that verifies pushes, skips those already handled, and answers once `onPush` has ended. */
export function receivePushes(options: ReceiveOptions): PushMiddleware {
  signingKeysOf(options);
  const seen = options.seen ?? createMemorySeenStore();
  // A slow handler outlasts its attempt; the next attempt then waits for it instead of running it again.
  const underWay = new Map<string, Promise<void>>();

  async function handleUnlessSeen(push: VerifiedPush): Promise<void> {
    if (await seen.has(push.id)) return;
    await options.onPush(push);
    await seen.add(push.id);
  }

  async function receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const push = verifyPush({ headers: request.headers, body: await bodyOf(request) }, options);
      const handling =
        underWay.get(push.id) ?? handleUnlessSeen(push).finally(() => underWay.delete(push.id));
      underWay.set(push.id, handling);
      await handling;
      answer(response, 200, { ok: true });
    } catch (error) {
      if (!(error instanceof PushError)) throw error instanceof Error ? error : new Error(String(error));
      options.onRefusal?.(error);
      answer(response, error.code === 'invalid_body' ? 400 : 401, {
        error: { code: error.code, message: error.message },
      });
    }
  }

  return (request, response, next) => void receive(request, response).catch(next);
}
