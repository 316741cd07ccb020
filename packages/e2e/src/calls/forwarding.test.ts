import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { articleIngest } from '@sluice/article-ingest';
import { signIngest } from '@sluice/contracts/signing';
import { gateway } from '@sluice/gateway';
import { radar } from '@sluice/radar';
import { callerHeader, internalTokenHeader } from '@sluice/service-kit';
import { createTestPlatform, testAdmin, testCaller, type TestProcess } from '@sluice/testkit';
import { adminAgent, createUser } from '../../test/callers.ts';

const platform = await createTestPlatform({ env: { SLUICE_LOG_LEVEL: 'silent' } });
let front: TestProcess;

beforeAll(async () => {
  front = await platform.start([gateway]);
  await platform.start([articleIngest, radar]);
});

afterAll(() => platform.stop());

test('the article webhook needs no key, and its bytes reach the signature check untouched', async () => {
  const { body: key } = await adminAgent(front)
    .post('/api/v1/ingest-keys')
    .send({ name: 'Synthetic' })
    .expect(201);
  const now = new Date().toISOString();
  const article = {
    title: '合成标题',
    url: 'https://news.test/1',
    account: { id: 'a', name: 'A' },
    discovered_at: now,
  };
  const event = { schema_version: '1.0', event_id: 'e1', source: 'test', sent_at: now, articles: [article] };
  const body = `${JSON.stringify(event, null, '\t')}\r\n`;
  const [timestamp, nonce] = [`${Math.floor(Date.now() / 1000)}`, randomUUID()];
  const answer = await front
    .publicAgent()
    .post('/api/v1/webhooks/articles')
    .type('json')
    .set({ 'x-webhook-key-id': key.id, 'x-webhook-timestamp': timestamp, 'x-webhook-nonce': nonce })
    .set({
      'x-webhook-signature': signIngest(key.secret, timestamp, nonce, body),
      'x-request-id': 'sender-1',
    })
    .send(body);
  expect([answer.ok, answer.headers['x-request-id']]).toEqual([true, 'sender-1']);
  expect((await adminAgent(front).get('/api/v1/articles')).body.articles).toMatchObject([
    { title: '合成标题' },
  ]);
});

test("a service's errors come in the caller's language with the key's window, whatever identity is claimed", async () => {
  const { agent } = await createUser(front, { perMinute: 5 });
  const claimed = {
    [callerHeader]: JSON.stringify(testCaller({ role: 'admin' })),
    [internalTokenHeader]: 'guess',
  };
  await agent.get('/api/v1/ingest-keys').set(claimed).expect(403);
  const answer = await agent.get('/api/v1/articles?limit=0').set({ ...claimed, 'accept-language': 'zh' });
  expect([answer.status, answer.body.error.message]).toEqual([400, '请求内容不合法。']);
  expect(answer.headers).toMatchObject({ 'ratelimit-limit': '5', 'ratelimit-remaining': '4' });
});

test("a service's 413 reaches a sender that is still writing", async () => {
  const answer = await adminAgent(front)
    .post('/api/v1/repos')
    .send({ url: 'x'.repeat(8_000_000) });
  expect([answer.status, answer.body.error.code]).toEqual([413, 'payload_too_large']);
});

test('an import streams to its service in chunks of unknown length', async () => {
  const headers = {
    authorization: `Bearer ${testAdmin.key}`,
    'content-type': 'text/csv',
    expect: '100-continue',
  };
  const sent = request(`${String(front.publicUrl)}/api/v1/radar/imports`, {
    method: 'POST',
    headers,
    agent: false,
  });
  await once(sent, 'continue');
  sent.write('repo,date,stars\n');
  for (let n = 0; n < 5000; n += 1) sent.write(`synthetic/repo-${n},2024-01-01,${n}\n`);
  const [response] = await once(sent.end(), 'response');
  expect([response.statusCode, await json(response)]).toMatchObject([200, { rows: 5000 }]);
});

test('a service that is down gives 503 and its name', async () => {
  const answer = await adminAgent(front).get('/api/v1/apis');
  expect([answer.status, answer.headers['retry-after'], answer.body.error.detail]).toEqual([
    503,
    '1',
    'the subscription-approval service did not answer',
  ]);
});
