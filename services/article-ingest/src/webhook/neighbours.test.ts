import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eventually, testCaller } from '@sluice/testkit';
import { article, event, type TestKey } from '../../test/events.ts';
import { startIngest, type Ingest } from '../../test/start-ingest.ts';
import { lockWriters } from '../store/lock-writers.ts';

let ingest: Ingest;
beforeAll(async () => void (ingest = await startIngest()));
afterAll(() => ingest.platform.stop());

const large = (fields = {}) => article({ description: 'x'.repeat(250_000), ...fields });
const outcomeOf = async (key: TestKey, articles: unknown[], nonce?: string) => {
  const { status, body } = await ingest.post(key, event(articles), nonce);
  return body.error?.code ?? status;
};
const blockedBy = (sql, count: number) =>
  eventually(async () => {
    const blocked = await sql.query(
      'SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))',
    );
    expect(blocked.length).toBeGreaterThanOrEqual(count);
  });
/** Each is answered only after a query, so the requests that were sent before them have been read too. */
async function letRequestsArrive() {
  for (let nth = 0; nth < 30; nth += 1)
    expect(await outcomeOf({ id: 'unknown', secret: 'none' }, [])).toBe('invalid_signature');
}

test("another key's event is stored ahead of most of a burst that came before it", async () => {
  const [loud, quiet] = [await ingest.newKey(), await ingest.newKey()];
  const order: string[] = [];
  const sent = await ingest.database.transaction(async (sql) => {
    await lockWriters(sql);
    const burst = Array.from({ length: 20 }, () =>
      ingest.send(loud, [large()]).then(() => order.push('loud')),
    );
    await blockedBy(sql, 1);
    await letRequestsArrive();
    const single = ingest.send(quiet, [article()]).then(() => order.push('quiet'));
    await letRequestsArrive();
    return [...burst, single];
  });
  await Promise.all(sent);
  expect(order.indexOf('quiet')).toBeLessThanOrEqual(4);
});

test('a large replay, or a large event over the limit, is refused without reaching the writer', async () => {
  const key = await ingest.newKey({ perMinute: 1 });
  expect(await outcomeOf(key, [large()], 'n')).toBe(200);
  await ingest.database.transaction(async (sql) => {
    await lockWriters(sql);
    expect([await outcomeOf(key, [large()], 'n'), await outcomeOf(key, [large()])]).toEqual([
      'nonce_reused',
      'rate_limited',
    ]);
  });
});

test('not every fault of 80,000 empty objects is looked for', async () => {
  const { body } = await ingest.post(
    await ingest.newKey(),
    event(Array.from({ length: 80_000 }, () => ({}))),
  );
  // Four faults each in the 3,753 items that 240 kB could hold at most, less the 20 that are named.
  expect(body.error.detail).toMatch(/^articles\[0\]\.title: is required.*; \+14992$/);
});

test('large stored articles come in shorter pages, and an event that names too many is refused at the cost of its quota', async () => {
  const key = await ingest.newKey({ perMinute: 72 });
  const articles = Array.from({ length: 70 }, () => large());
  await Promise.all(articles.map((one) => ingest.send(key, [one])));

  const pages = [];
  for (let cursor; cursor !== null;) {
    const { body } = await ingest.admin.get('/api/v1/articles').query({ source: key.id, limit: 200, cursor });
    pages.push(
      body.articles.filter(({ description }) => description.length === 250_000).map(({ url }) => url),
    );
    cursor = body.nextCursor;
  }
  expect(pages.map((page) => page.length)).toEqual([17, 17, 17, 17, 2]);
  expect(new Set(pages.flat()).size).toBe(70);

  const named = articles.map(({ url }) => article({ url }));
  expect(await outcomeOf(key, named)).toBe('payload_too_large');
  expect(await ingest.send(key, named.slice(0, 60))).toEqual([0, 0, 60]);
  expect(await outcomeOf(key, named)).toBe('rate_limited');
});

test('slow searches of several accounts leave connections for senders', async () => {
  const key = await ingest.newKey();
  const searches = await ingest.database.transaction(async (sql) => {
    await sql.query('LOCK search_segments');
    const started = [testCaller(), testCaller(), testCaller(), testCaller()].flatMap((caller) =>
      Array.from({ length: 6 }, async () =>
        ingest.running.agent('article-ingest', caller).get('/api/v1/articles?q=word'),
      ),
    );
    await blockedBy(sql, 4);
    await letRequestsArrive();
    expect(await outcomeOf(key, [article()])).toBe(200);
    return started;
  });
  expect(new Set((await Promise.all(searches)).map(({ status }) => status))).toEqual(new Set([200]));
});

test('after the clock steps back, a key under its limit is not refused, and one at its limit waits one minute', async () => {
  const [steady, full] = [await ingest.newKey({ perMinute: 2 }), await ingest.newKey({ perMinute: 1 })];
  expect([await outcomeOf(steady, [article()]), await outcomeOf(full, [large()])]).toEqual([200, 200]);
  ingest.clock.set(new Date(ingest.clock.nowMs() - 600_000).toISOString());
  const refused = await ingest.post(full, event([large()]));
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
  for (let step = 0; step < 4; step += 1) {
    expect(await outcomeOf(steady, [article()])).toBe(200);
    ingest.clock.advance(61_000);
  }
  expect(await outcomeOf(full, [large()])).toBe(200);
});
