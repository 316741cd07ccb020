import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { eventually } from '@sluice/testkit';
import fc from 'fast-check';
import { article, type TestKey } from '../../test/events.ts';
import { startIngest, type Ingest } from '../../test/start-ingest.ts';
import { findCandidates } from './find-candidates.ts';

const words = [
  '人工智能',
  '开源',
  '数据库',
  '芯片',
  '大模型',
  'TypeScript',
  'kafka',
  'gateway',
  'Rust语言',
  '😀',
  'a_b',
];
const picks = fc.sample(fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4, size: 'max' }), {
  seed: 1,
  numRuns: 9000,
});
// More than one segment of the index, discovered in another order than stored.
const articles = picks.map((picked, index) => {
  const minute = (index * 7919) % 9000;
  return article({
    title: `${picked.join('')} n${index}x`,
    description: index === 5 ? '罕见的饕餮 ＦＵＬＬ 100%' : minute < 1500 ? '旧闻' : undefined,
    account: { id: `account-${index % 3}`, name: 'Account' },
    discovered_at: new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString(),
  });
});
const newestFirst: any[] = articles.toSorted((a, b) => b.discovered_at.localeCompare(a.discovered_at));

let ingest: Ingest;
let key: TestKey;
beforeAll(async () => {
  ingest = await startIngest();
  key = await ingest.newKey();
  for (let from = 0; from < articles.length; from += 750)
    await ingest.send(key, articles.slice(from, from + 750));
  await eventually(async () => {
    if ((await ingest.database.query('SELECT 1 FROM search_segments')).length === 0)
      throw new Error('not indexed yet');
  });
});
afterAll(() => ingest.platform.stop());

async function urlsOf(query: object, pages = 1) {
  const urls: string[] = [];
  for (let cursor, page = 0; cursor !== null && page < pages; page += 1) {
    const { body }: any = await ingest.admin
      .get('/api/v1/articles')
      .query({ ...query, limit: 200, cursor })
      .expect(200);
    urls.push(...body.articles.map(({ url }: any) => url));
    cursor = body.nextCursor;
  }
  return urls;
}

function expectedUrls(q: string, among = newestFirst) {
  const matches = ({ title, description }: any) =>
    q
      .toLowerCase()
      .split(' ')
      .every((word) => `${title} ${description ?? ''}`.toLowerCase().includes(word));
  return among.filter(matches).map(({ url }) => url);
}

test.each([
  '智能',
  '芯',
  'SCRIPT',
  'ka',
  '开源 kafka 芯片',
  'st语',
  '库gate',
  '😀',
  'a_b',
  '饕餮',
  '餮',
  '旧闻',
  'n17x',
  'n8999x',
  '100%',
  '%',
  '能智',
  '\\',
  '\u0001',
  '',
])('a search for %j finds what reading every article finds', async (q) => {
  expect(await urlsOf({ q }, 2)).toEqual(expectedUrls(q).slice(0, 400));
});

test('a search pages to its end, within a filter', async () => {
  const ofAccount = newestFirst.filter(({ account }) => account.id === 'account-1');
  expect(await urlsOf({ q: '开源', account_id: 'account-1' }, Infinity)).toEqual(
    expectedUrls('开源', ofAccount),
  );
});

test('full-width letters match their plain forms', async () => {
  expect(await urlsOf({ q: 'full' })).toEqual([articles[5]?.url]);
});

test('the index leaves few candidates for a rare word', async () => {
  expect((await findCandidates(ingest.database, ['饕餮']).next()).value?.positions()).toEqual([5]);
});

test('since is inclusive and until is exclusive', async () => {
  const found = await ingest.list({ since: '2026-01-01T08:01:00+08:00', until: '2026-01-01T00:03:00Z' });
  expect(found.map(({ discovered_at }) => discovered_at)).toEqual([
    '2026-01-01T00:02:00.000Z',
    '2026-01-01T00:01:00.000Z',
  ]);
});

test('articles discovered at one instant page without loss', async () => {
  const same = Array.from({ length: 450 }, () =>
    article({ title: 'z', discovered_at: '2001-02-03T04:05:06.789Z' }),
  );
  await ingest.send(key, same, { source: 'ties' });
  expect(await urlsOf({ source: 'ties' }, Infinity)).toEqual(same.map(({ url }) => url).toReversed());
});

test('an indexed article that changes is found by its new text only', async () => {
  await ingest.send(key, [{ ...articles[5], description: '崭新' }]);
  expect([await urlsOf({ q: '崭新' }), await urlsOf({ q: '饕餮' })]).toEqual([[articles[5]?.url], []]);
});

test.each([{ cursor: 'x' }, { since: 'yesterday' }, { q: '\0' }, { limit: 201 }])(
  '%j is a bad query',
  async (query) => {
    await ingest.admin.get('/api/v1/articles').query(query).expect(400);
  },
);

test('a search that stops at a full page misses no newer article in the segments beyond', async () => {
  // Twelve more segments, each with one recent article. The others are older, except in the first.
  await ingest.database.query(`
    INSERT INTO articles (id, owner_key_id, owner_sent_at, source, title, url, account_id, account_name, discovered_at,
      search_text, search_position)
    SELECT 'art_' || segment || '_' || place, 'ink', now(), 'test', 'okapi', segment || '/' || place, 'a', 'A',
      '2025-01-01'::timestamptz + make_interval(days => CASE WHEN place = 0 OR segment = 2 THEN 100 + segment ELSE segment END, mins => place),
      'okapi', segment * 8192 + place
    FROM generate_series(2, 13) AS segment, generate_series(0, 3) AS place`);
  await eventually(async () => expect(await ingest.database.query('TABLE search_segments')).toHaveLength(13));
  const urls = async (limit: number) => (await ingest.list({ q: 'okapi', limit })).map(({ url }) => url);
  expect(await urls(2)).toEqual(['13/0', '12/0']);
  expect((await urls(17)).join(' ')).toBe(
    '13/0 12/0 11/0 10/0 9/0 8/0 7/0 6/0 5/0 4/0 3/0 2/3 2/2 2/1 2/0 13/3 13/2',
  );
});
