import { createHmac } from 'node:crypto';

/** Receivers refuse a push whose timestamp is further off than this. */
export const pushToleranceSeconds = 300;

export function deriveSigningKey(label: string | Uint8Array, keyHash: string): string {
  return createHmac('sha256', label).update(keyHash).digest('base64url');
}

/** A body whole, or as pieces in order. */
export type PushBody = string | Uint8Array | readonly Uint8Array[];

function hmacOf(signingKey: string, prefix: string, body: PushBody, encoding: 'hex' | 'base64'): string {
  const hmac = createHmac('sha256', signingKey).update(prefix);
  for (const piece of typeof body === 'string' || body instanceof Uint8Array ? [body] : body)
    hmac.update(piece);
  return hmac.digest(encoding);
}

/** The value of `X-Webhook-Signature` on a push. */
export function signPush(signingKey: string, timestamp: string, body: PushBody): string {
  return `sha256=${hmacOf(signingKey, `${timestamp}.`, body, 'hex')}`;
}

/** The signing key in the form that Standard Webhooks libraries take. */
export function standardSecretOf(signingKey: string): string {
  return `whsec_${Buffer.from(signingKey).toString('base64')}`;
}

export interface Push {
  signingKey: string;
  eventId: string;
  event: string;
  timestampSeconds: number;
  body: PushBody;
}

/** Every header of one attempt: Sluice's own, and the three of Standard Webhooks. */
export function pushHeaders({
  signingKey,
  eventId,
  event,
  timestampSeconds,
  body,
}: Push): Record<string, string> {
  const timestamp = String(timestampSeconds);
  const standard = hmacOf(signingKey, `${eventId}.${timestamp}.`, body, 'base64');
  return {
    'content-type': 'application/json',
    'x-webhook-id': eventId,
    'x-webhook-event': event,
    'x-webhook-timestamp': timestamp,
    'x-webhook-signature': signPush(signingKey, timestamp, body),
    'webhook-id': eventId,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${standard}`,
  };
}
