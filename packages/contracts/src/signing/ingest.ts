import { createHmac } from 'node:crypto';

/** The value of `X-Webhook-Signature` on an article event. */
export function signIngest(
  secret: string,
  timestamp: string,
  nonce: string,
  body: string | Uint8Array,
): string {
  return `v1=${createHmac('sha256', secret).update(`v1\n${timestamp}\n${nonce}\n`).update(body).digest('hex')}`;
}
