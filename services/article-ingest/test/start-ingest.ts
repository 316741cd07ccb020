import { internalTokenHeader } from '@sluice/service-kit';
import { createTestClock, createTestPlatform, testCaller } from '@sluice/testkit';
import { articleIngest } from '../src/service.ts';
import { event, signedHeaders, type TestKey } from './events.ts';

export async function startIngest() {
  const clock = createTestClock('2026-10-01T00:00:00Z');
  const platform = await createTestPlatform({ clock });
  const running = await platform.start([articleIngest]);
  const admin = running.agent('article-ingest', testCaller({ role: 'admin' }));

  async function post(key: TestKey, sent: object | string | Buffer, nonce?: string) {
    const body = typeof sent === 'string' || Buffer.isBuffer(sent) ? sent : JSON.stringify(sent);
    const response = await fetch(`${running.internalUrls.get('article-ingest')}/api/v1/webhooks/articles`, {
      method: 'POST',
      headers: {
        ...signedHeaders(key, body, Math.floor(clock.nowMs() / 1000), nonce),
        [internalTokenHeader]: platform.secrets.internalToken,
      },
      body,
    });
    return { status: response.status, headers: response.headers, body: (await response.json()) as any };
  }

  return {
    clock,
    platform,
    running,
    admin,
    database: running.database('article-ingest'),
    post,
    newKey: async (fields = {}): Promise<TestKey> =>
      (
        await admin
          .post('/api/v1/ingest-keys')
          .send({ name: 'test', ...fields })
          .expect(201)
      ).body,
    /** Sends one event under the key's id as its source, and gives [created, updated, duplicate]. */
    async send(key: TestKey, articles: unknown[], overrides = {}) {
      const { status, body } = await post(key, event(articles, { source: key.id, ...overrides }));
      if (status !== 200) throw new Error(JSON.stringify(body));
      return [body.counts.created, body.counts.updated, body.counts.duplicate];
    },
    list: async (query: object): Promise<any[]> =>
      (await admin.get('/api/v1/articles').query(query).expect(200)).body.articles,
  };
}

export type Ingest = Awaited<ReturnType<typeof startIngest>>;
