import type { IncomingHttpHeaders } from 'node:http';
import { secretsEqual, signIngest } from '@sluice/contracts/signing';
import { ApiError, invalidField, type Clock } from '@sluice/service-kit';
import type { FindSecrets } from '../keys/find-secrets.ts';

export interface Verifier {
  findSecrets: FindSecrets;
  toleranceSeconds: number;
  clock: Clock;
}

const maxNonceCharacters = 256;

function requiredHeader(headers: IncomingHttpHeaders, name: string): string {
  const value = headers[name];
  // Node reads a header's bytes as Latin-1, but what is signed is UTF-8.
  if (typeof value === 'string' && value !== '') return Buffer.from(value, 'latin1').toString();
  throw new ApiError('missing_credentials', {
    detail: { en: `the header ${name} is missing`, zh: `缺少请求头 ${name}` },
  });
}

function assertFresh(timestamp: string, { clock, toleranceSeconds }: Verifier): void {
  const nowSeconds = Math.floor(clock.nowMs() / 1000);
  if (/^\d+(\.\d+)?$/.test(timestamp) && Math.abs(Number(timestamp) - nowSeconds) <= toleranceSeconds) return;
  const now = `${nowSeconds} (${clock.now().toISOString()})`;
  throw new ApiError('stale_timestamp', {
    detail: {
      en: `the server's time is ${now}; send Unix seconds within ${toleranceSeconds} of it`,
      zh: `服务器时间为 ${now}，请发送与之相差不超过 ${toleranceSeconds} 秒的 Unix 秒数`,
    },
  });
}

/** Whoever cannot sign gets one answer, whether the key is unknown, revoked or right. */
export async function verifySignature(
  headers: IncomingHttpHeaders,
  body: Buffer,
  verifier: Verifier,
): Promise<{ keyId: string; nonce: string }> {
  const keyId = requiredHeader(headers, 'x-webhook-key-id');
  const timestamp = requiredHeader(headers, 'x-webhook-timestamp');
  const nonce = requiredHeader(headers, 'x-webhook-nonce');
  const signature = requiredHeader(headers, 'x-webhook-signature');

  const secrets = await verifier.findSecrets(keyId);
  if (!secrets.some((secret) => secretsEqual(signature, signIngest(secret, timestamp, nonce, body)))) {
    throw new ApiError('invalid_signature');
  }
  assertFresh(timestamp, verifier);
  if (Array.from(nonce).length > maxNonceCharacters) {
    throw invalidField('X-Webhook-Nonce', {
      en: `is longer than ${maxNonceCharacters} characters`,
      zh: `超过 ${maxNonceCharacters} 个字符`,
    });
  }
  return { keyId, nonce };
}
