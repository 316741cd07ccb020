// The usual way to write this receiver: one transaction an event, one upsert an article. It does less than
// Sluice: one fixed key, no rate limit, no URL normalising, no search index and no events for subscribers.
import { createServer } from 'node:http';
import { PrismaPg } from '@prisma/adapter-pg';
import { articleEventSchema, maxArticleEventBytes, sendArticleEvent } from '@sluice/contracts/public';
import { secretsEqual, signIngest } from '@sluice/contracts/signing';
import express from 'express';
import pg from 'pg';
import { PrismaClient } from '../../generated/client.ts';
import { serveProgram } from '../../harness/program.ts';

const { DATABASE_URL: connectionString, SECRET: secret = '' } = process.env;
const pool = new pg.Pool({ connectionString, max: 12 });
await pool.query(`
  CREATE TABLE "Event" (id text PRIMARY KEY, nonce text NOT NULL UNIQUE);
  CREATE TABLE "Article" (
    url text PRIMARY KEY, revision integer NOT NULL DEFAULT 0, source text NOT NULL, "externalId" text,
    title text NOT NULL, description text, "authorName" text, "accountId" text NOT NULL, "accountName" text NOT NULL,
    "publishedAt" timestamptz, "discoveredAt" timestamptz NOT NULL, extra text
  );
  CREATE INDEX ON "Article" ("discoveredAt");
  CREATE INDEX ON "Article" ("accountId", "externalId")`);
const prisma = new PrismaClient({
  adapter: new PrismaPg(pool),
  transactionOptions: { maxWait: 120_000, timeout: 120_000 },
});

const rawJson = express.raw({ type: 'application/json', limit: maxArticleEventBytes });
const app = express().post(sendArticleEvent.path, rawJson, async (request, response) => {
  const body: Buffer = request.body;
  const [timestamp = '', nonce = '', signature = ''] = ['timestamp', 'nonce', 'signature'].map((name) =>
    request.get(`x-webhook-${name}`),
  );
  const fresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= 300;
  if (!fresh || !secretsEqual(signature, signIngest(secret, timestamp, nonce, body)))
    return void response.sendStatus(401);

  const event = articleEventSchema.parse(JSON.parse(body.toString()));
  const counts = { received: event.articles.length, created: 0, updated: 0, duplicate: 0 };
  await prisma.$transaction(async (transaction) => {
    await transaction.event.create({ data: { id: event.event_id, nonce }, select: { id: true } });
    for (const article of event.articles) {
      const fields = {
        source: event.source,
        externalId: article.external_id,
        title: article.title,
        description: article.description,
        authorName: article.author?.name,
        accountId: article.account.id,
        accountName: article.account.name,
        publishedAt: article.published_at === undefined ? undefined : new Date(article.published_at),
        discoveredAt: new Date(article.discovered_at),
        extra: JSON.stringify(article.extra),
      };
      const { revision } = await transaction.article.upsert({
        where: { url: article.url },
        create: { url: article.url, ...fields },
        update: { ...fields, revision: { increment: 1 } },
        select: { revision: true },
      });
      counts[revision === 0 ? 'created' : 'updated'] += 1;
    }
  });
  response.json({ event_id: event.event_id, status: 'accepted', counts, request_id: nonce });
});

await serveProgram(createServer(app));
