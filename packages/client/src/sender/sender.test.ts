import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { startReceiver, type Receiver } from '@sluice/testkit';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createArticleSender, type ArticleSenderOptions } from './index.ts';

let server: Receiver;
let root: string;
let outboxDir: string;
let refusals: [status: number, code: string, retryAfter?: number][] = [];

const article = (fields = {}) => ({
  title: 't',
  url: 'https://news.example/',
  account: { id: 'a', name: 'n' },
  discovered_at: '2026-01-01T00:00:00Z',
  ...fields,
});
const sender = (options: Partial<ArticleSenderOptions> = {}) =>
  createArticleSender({
    baseUrl: server.url,
    keyId: 'k',
    secret: 's',
    source: 'test',
    outboxDir,
    ...options,
  });

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'sluice-sender-'));
  server = await startReceiver(({ body }, response) => {
    const [status, code, retryAfter = 0] = refusals.shift() ?? [];
    if (status)
      return response
        .writeHead(status, { 'retry-after': retryAfter })
        .end(JSON.stringify({ error: { code, message: 'No.' } }));
    const { event_id, articles } = JSON.parse(String(body));
    const counts = { received: articles.length, created: articles.length, updated: 0, duplicate: 0 };
    return response.end(JSON.stringify({ event_id, status: 'accepted', counts, request_id: 'r' }));
  });
});
beforeEach(async () => {
  server.requests.length = 0;
  outboxDir = await mkdtemp(join(root, 'outbox-'));
});
afterAll(() => Promise.all([server.close(), rm(root, { recursive: true })]));

test('events are filled to exactly 256 KiB, counted in bytes', async () => {
  const pair = (padding: number) => [
    article({ description: '中'.repeat(80_000) }),
    article({ description: 'x'.repeat(padding) }),
  ];
  await sender().send(pair(0));
  const room = 262_144 - (server.requests.pop()?.body.length ?? 0);
  await sender().send(pair(room));
  expect(server.requests.splice(0).map(({ body }) => body.length)).toEqual([262_144]);
  expect((await sender().send(pair(room + 1))).counts.created).toBe(2);
  expect(new Set(server.requests.map(({ body }) => JSON.parse(String(body)).event_id)).size).toBe(2);
});

test.each([429, 500, 502, 503, 504])(
  'after a %i the same bytes go again under a new nonce',
  async (status) => {
    refusals = [[status, 'unavailable']];
    await sender().send([article()]);
    const [first, second] = server.requests;
    expect(second?.body).toEqual(first?.body);
    expect(second?.headers['x-webhook-nonce']).not.toBe(first?.headers['x-webhook-nonce']);
  },
);

test('Retry-After is waited for, and an abort leaves the event for the next sender', async () => {
  refusals = [[429, 'rate_limited', 600]];
  const controller = new AbortController();
  const waiting = sender({ onRetry: (_error, waitMs) => controller.abort(Math.floor(waitMs / 1000)) });
  await expect(waiting.send([article()], { signal: controller.signal })).rejects.toBe(600);
  expect((await sender().flush()).counts.created).toBe(1);
  expect((await sender().flush()).counts.received).toBe(0);
});

test.each([
  [401, 'invalid_signature'],
  [404, 'not_found'],
  [200, 'a page of something else'],
])('a %i %s stops the sender and loses nothing', async (status, code) => {
  refusals = [[status, code]];
  await expect(sender().send([article()])).rejects.toMatchObject({ status });
  expect(server.requests).toHaveLength(1);
  expect((await sender().flush()).counts.created).toBe(1);
});

test('a bad article is set aside alone, with its reason', async () => {
  const deep = JSON.parse(`${'{"a":'.repeat(33)}1${'}'.repeat(33)}`);
  const bad = [
    article({ title: undefined }),
    article({ extra: deep }),
    article({ description: 'x'.repeat(262_144) }),
  ];
  const {
    counts,
    setAside: [aside],
  } = await sender().send([article(), ...bad, article({ extra: deep.a })]);
  expect(counts.created).toBe(2);
  expect(aside?.reasons).toEqual([
    'article 2: title: is required',
    'article 3: extra: nests deeper than 32',
    expect.stringMatching(/^article 4: takes \d+ bytes/),
  ]);
  expect(JSON.parse(await readFile(String(aside?.path), 'utf8'))).toEqual({ source: 'test', articles: bad });
});

test('an event that the server refuses is set aside and the next one goes', async () => {
  refusals = [[400, 'invalid_body']];
  await sender().enqueue([article({ title: 'refused' })]);
  const { counts, setAside } = await sender().send([article()]);
  expect([counts.created, await readFile(`${setAside[0]?.path}.reason.txt`, 'utf8')]).toEqual([
    1,
    'No. (invalid_body)\n',
  ]);
  expect(await readFile(String(setAside[0]?.path), 'utf8')).toContain('"refused"');
});
