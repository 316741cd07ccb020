import { randomInt, randomUUID } from 'node:crypto';
import { sendArticleEvent } from '@sluice/contracts/public';
import { signIngest } from '@sluice/contracts/signing';
import type { Dispatcher } from 'undici';

export interface SigningKey {
  id: string;
  secret: string;
}

// 3,000 ideographs, the first ones far more often than the last, as in real text.
const prose = Array.from({ length: 200_000 }, () =>
  String.fromCharCode(0x4e00 + Math.floor(3000 ** Math.random())),
).join('');

function textOf(length: number): string {
  const start = randomInt(prose.length - length);
  return prose.slice(start, start + length);
}

function newArticle(now: string): object {
  const id = randomUUID();
  const account = randomInt(1000);
  return {
    external_id: id,
    title: textOf(24),
    url: `https://news.example/articles/${id}?utm_source=feed`,
    description: textOf(100),
    author: { name: textOf(3) },
    account: { id: `account-${account}`, name: `Account ${account}` },
    published_at: now,
    discovered_at: now,
    extra: { rule: 'news', rank: account },
  };
}

/** A signed event of articles that no server has seen, about 750 bytes each. */
export function signedEvent(key: SigningKey, articleCount: number): Dispatcher.DispatchOptions {
  const now = new Date().toISOString();
  const articles = Array.from({ length: articleCount }, () => newArticle(now));
  const body = Buffer.from(
    JSON.stringify({
      schema_version: '1.0',
      event_id: randomUUID(),
      source: 'bench',
      sent_at: now,
      articles,
    }),
  );
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomUUID();
  const headers = {
    'content-type': 'application/json',
    'x-webhook-key-id': key.id,
    'x-webhook-timestamp': timestamp,
    'x-webhook-nonce': nonce,
    'x-webhook-signature': signIngest(key.secret, timestamp, nonce, body),
  };
  return { method: 'POST', path: sendArticleEvent.path, headers, body };
}
