import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, type Client } from '@sluice/client';
import { createArticleSender } from '@sluice/client/sender';
import type { Scope } from '@sluice/contracts/core';
import type { ArticleCounts, KeyWithSecret, SentArticle } from '@sluice/contracts/public';

export interface Instance {
  url: string;
  admin: Client;
}

export interface DemoUser {
  email: string;
  password: string;
  key: KeyWithSecret;
  client: Client;
}

export async function createDemoUser(
  { url, admin }: Instance,
  role: string,
  scopes: Scope[],
): Promise<DemoUser> {
  const [email, password] = [`${role}@example.com`, randomBytes(12).toString('base64url')];
  const account = await admin.createAccount({ body: { email, password, name: `Synthetic ${role}` } });
  const key = await admin.createKey({
    body: { accountId: account.id, name: `${role} key`, scopes, perMinute: 600, perDay: 10_000 },
  });
  return { email, password, key, client: createClient({ baseUrl: url, key: key.secret }) };
}

/** Sends articles as a partner would: signed, through an outbox. */
export async function sendArticles(
  url: string,
  key: { id: string; secret: string },
  articles: SentArticle[],
): Promise<ArticleCounts> {
  const outboxDir = await mkdtemp(join(tmpdir(), 'sluice-outbox-'));
  try {
    const sender = createArticleSender({
      baseUrl: url,
      keyId: key.id,
      secret: key.secret,
      source: 'synthetic',
      outboxDir,
    });
    return (await sender.send(articles, { signal: AbortSignal.timeout(60_000) })).counts;
  } finally {
    await rm(outboxDir, { recursive: true });
  }
}

/** One call to a published API. */
export async function callApi(
  url: string,
  key: KeyWithSecret,
  path: string,
): Promise<{ status: number; body: unknown }> {
  const response = await fetch(`${url}/apis/${path}`, { headers: { authorization: `Bearer ${key.secret}` } });
  return { status: response.status, body: await response.json() };
}
