import { pushToleranceSeconds, secretsEqual, signPush } from '@sluice/contracts/signing';
import { parseJson } from '../json.ts';

export interface VerifyOptions {
  /** The subscription's `signingKey`. Give several while you change from one to another. */
  signingKey: string | readonly string[];
  /** How far off a push's timestamp may be. 300 by default. */
  toleranceSeconds?: number;
  nowMs?: () => number;
}

export interface SignedPush {
  /** Node's `request.headers`, or the `Headers` of a Fetch request. */
  headers: Record<string, string | string[] | undefined> | Headers;
  /** The bytes as they came. JSON that was parsed and written again does not verify. */
  body: Uint8Array | string;
}

export interface VerifiedPush {
  /** The same on every attempt. */
  id: string;
  event: string;
  /** The whole body. An integer beyond 2^53 is a `bigint`. */
  payload: Record<string, unknown>;
}

export type PushRefusal = 'missing_credentials' | 'invalid_signature' | 'stale_timestamp' | 'invalid_body';

export class PushError extends Error {
  override name = 'PushError';
  readonly code: PushRefusal;

  constructor(code: PushRefusal, message: string) {
    super(message);
    this.code = code;
  }
}

/** An unset setting must stop the receiver, or anyone could sign with the empty key. */
export function signingKeysOf({ signingKey }: VerifyOptions): string[] {
  const keys = [signingKey].flat();
  if (keys.length === 0 || keys.some((key) => !key)) throw new TypeError('signingKey is missing or empty');
  return keys;
}

function headerOf({ headers }: SignedPush, name: string): string {
  const value =
    headers instanceof Headers
      ? headers.get(name)
      : Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1];
  if (typeof value !== 'string') throw new PushError('missing_credentials', `The header ${name} is missing.`);
  return value;
}

function payloadOf(body: SignedPush['body']): Record<string, unknown> {
  try {
    const payload = parseJson(typeof body === 'string' ? body : new TextDecoder().decode(body));
    return { ...Object(payload) };
  } catch {
    throw new PushError('invalid_body', 'The body is not JSON.');
  }
}

/** Checks a push's signature and freshness, then parses it. Throws a `PushError` for one that fails. */
export function verifyPush(push: SignedPush, options: VerifyOptions): VerifiedPush {
  const { toleranceSeconds = pushToleranceSeconds, nowMs = Date.now } = options;
  const keys = signingKeysOf(options);
  const timestamp = headerOf(push, 'x-webhook-timestamp');
  const signature = headerOf(push, 'x-webhook-signature');
  if (!keys.some((key) => secretsEqual(signature, signPush(key, timestamp, push.body)))) {
    throw new PushError('invalid_signature', 'The signature does not match.');
  }
  if (
    !/^\d+$/.test(timestamp) ||
    Math.abs(Number(timestamp) - Math.floor(nowMs() / 1000)) > toleranceSeconds
  ) {
    throw new PushError('stale_timestamp', `The timestamp is more than ${toleranceSeconds} seconds off.`);
  }
  // The signature covers the body but not these two headers, so the body's word counts.
  const payload = payloadOf(push.body);
  const { eventId, event } = payload;
  return {
    id: typeof eventId === 'string' ? eventId : headerOf(push, 'x-webhook-id'),
    event: typeof event === 'string' ? event : headerOf(push, 'x-webhook-event'),
    payload,
  };
}
