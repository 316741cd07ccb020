import { createHmac, randomUUID } from 'node:crypto';

export interface TestKey {
  id: string;
  secret: string;
}

export function article(overrides: Record<string, unknown> = {}) {
  return {
    title: 'A synthetic article',
    url: `https://news.example/${randomUUID()}`,
    account: { id: 'account-1', name: 'Account one' },
    discovered_at: '2026-09-28T07:03:12+08:00',
    ...overrides,
  };
}

export function event(articles: unknown[], overrides: Record<string, unknown> = {}) {
  return {
    schema_version: '1.0',
    event_id: randomUUID(),
    source: 'test',
    sent_at: '2026-09-28T07:03:20+08:00',
    articles,
    ...overrides,
  };
}

export function signedHeaders(
  key: TestKey,
  body: string | Buffer,
  timestamp: number | string,
  nonce: string = randomUUID(),
) {
  const signature = createHmac('sha256', key.secret)
    .update(`v1\n${timestamp}\n${nonce}\n`)
    .update(body)
    .digest('hex');
  return {
    'content-type': 'application/json',
    'x-webhook-key-id': key.id,
    'x-webhook-timestamp': String(timestamp),
    'x-webhook-nonce': Buffer.from(nonce).toString('latin1'),
    'x-webhook-signature': `v1=${signature}`,
  };
}
