import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { articleChanged } from '@sluice/contracts/events';
import { articleSchema } from '@sluice/contracts/public';
import { eventually } from '@sluice/testkit';
import { article, event, type TestKey } from '../../test/events.ts';
import { startIngest, type Ingest } from '../../test/start-ingest.ts';

const [created, updated, duplicate] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const at = (hour: number) => ({ sent_at: `2026-09-28T0${hour}:00:00Z` });

let ingest: Ingest;
let key: TestKey;
beforeAll(async () => void (ingest = await startIngest()));
beforeEach(async () => void (key = await ingest.newKey()));
afterAll(() => ingest.platform.stop());

const stored = () => ingest.list({ source: key.id });

test('an article reads back with every field, its times in UTC', async () => {
  const sent = article({
    external_id: 'x1',
    description: '描述',
    author: { name: '作者' },
    published_at: '0001-01-01T00:00:00+08:00',
    cover_url: 'https://news.example/a.png',
    language: 'zh-CN',
    extra: { rule: 'news' },
  });
  await ingest.send(key, [sent]);
  const [read] = await stored();
  expect(read).toEqual({
    ...sent,
    id: expect.any(String),
    source: key.id,
    author: { id: null, name: '作者' },
    published_at: '0000-12-31T16:00:00.000Z',
    discovered_at: '2026-09-27T23:03:12.000Z',
  });
  expect(articleSchema.parse(read)).toEqual(read);
  await ingest.admin.get(`/api/v1/articles/${read.id}`).expect(200, read);
  await ingest.admin.get('/api/v1/articles/art_none').expect(404);
  expect(await ingest.send(key, [sent])).toEqual(duplicate);
});

test('an article keeps every id and URL that it has been seen under', async () => {
  const [first, second] = [article(), article()];
  expect(await ingest.send(key, [{ ...first, external_id: 'a' }])).toEqual(created);
  expect(await ingest.send(key, [{ ...second, external_id: 'a' }])).toEqual(updated);
  expect(await ingest.send(key, [{ ...second, external_id: 'b' }])).toEqual(updated);
  await ingest.send(key, [first, article({ external_id: 'a' }), article({ external_id: 'b' })]);
  expect(await stored()).toHaveLength(1);
});

test('an external id counts only within its key and account', async () => {
  await ingest.send(key, [article({ external_id: '1' })]);
  expect(
    await ingest.send(key, [article({ external_id: '1', account: { id: 'other', name: 'Other' } })]),
  ).toEqual(created);
  expect(await ingest.send(await ingest.newKey(), [article({ external_id: '1' })])).toEqual(created);
});

test('if id and URL name two articles, the id wins and nothing merges', async () => {
  const [byId, byUrl] = [article({ external_id: 'a', title: 'by id' }), article({ title: 'by URL' })];
  await ingest.send(key, [byId, byUrl]);
  expect(await ingest.send(key, [{ ...byId, url: byUrl.url, title: 'won' }])).toEqual(updated);
  expect(await ingest.send(key, [byUrl])).toEqual(duplicate);
  expect((await stored()).map(({ title }) => title)).toEqual(['by URL', 'won']);
});

test('one event may name an article several times, and subscribers hear of it once', async () => {
  const sent = article();
  expect(await ingest.send(key, [sent, sent, { ...sent, title: 'last' }])).toEqual([1, 1, 1]);
  const [read] = await stored();
  await eventually(() => {
    const told = ingest.platform.published(articleChanged).filter(({ data }) => data.articleId === read.id);
    expect(told.map(({ data }) => [data.change, JSON.parse(data.articleJson)])).toEqual([
      ['created', { ...read, title: 'last' }],
    ]);
  });
});

test('an absent field erases nothing, and an earlier discovery is kept without being a change', async () => {
  const sent = article();
  await ingest.send(key, [{ ...sent, description: 'kept', author: { id: 'a', name: 'A' }, extra: { a: 1 } }]);
  const blank = {
    description: '',
    author: { id: null },
    extra: null,
    published_at: '',
    cover_url: '',
    external_id: '',
  };
  expect(
    await ingest.send(key, [{ ...sent, ...blank, discovered_at: '2020-01-01T00:00:00Z' }, sent]),
  ).toEqual([0, 0, 2]);
  expect(await stored()).toMatchObject([
    {
      description: 'kept',
      author: { id: 'a', name: 'A' },
      extra: { a: 1 },
      discovered_at: '2020-01-01T00:00:00.000Z',
    },
  ]);
});

test('a late event fills empty fields but does not overwrite what a newer one confirmed', async () => {
  const sent = article({ title: 'new' });
  await ingest.send(key, [sent], at(1));
  await ingest.send(key, [sent], at(3));
  expect(await ingest.send(key, [{ ...sent, title: 'old' }], at(2))).toEqual(duplicate);
  expect(await ingest.send(key, [{ ...sent, title: 'old', language: 'en' }], at(2))).toEqual(updated);
  expect(await stored()).toMatchObject([{ title: 'new', language: 'en' }]);
});

test('an event from the future does not freeze its articles', async () => {
  const sent = article();
  await ingest.send(key, [sent], { sent_at: '2999-01-01T00:00:00Z' });
  expect(
    await ingest.send(key, [{ ...sent, title: 'next' }], { sent_at: ingest.clock.now().toISOString() }),
  ).toEqual(updated);
});

test.each([0, 86_400_000])(
  'a replica whose clock is 5 s behind takes the next edit, after an event dated %i ms ahead',
  async (aheadMs) => {
    const [sent, nowMs] = [article(), ingest.clock.nowMs()];
    const after = (ms: number) => ({ sent_at: new Date(nowMs + ms).toISOString() });
    await ingest.send(key, [sent], after(aheadMs));
    ingest.clock.advance(-5000);
    expect(await ingest.send(key, [{ ...sent, title: 'newest' }], after(2000))).toEqual(updated);
    expect(await ingest.send(key, [{ ...sent, title: 'late' }], after(1000))).toEqual(duplicate);
    ingest.clock.advance(5000);
  },
);

test('another key fills empty fields but overwrites none', async () => {
  const [sent, other] = [article({ title: 'mine' }), await ingest.newKey()];
  await ingest.send(key, [sent], at(1));
  expect(await ingest.send(other, [{ ...sent, title: 'theirs' }], at(5))).toEqual(duplicate);
  expect(await ingest.send(other, [{ ...sent, title: 'theirs', description: 'filled' }], at(5))).toEqual(
    updated,
  );
  expect(await stored()).toMatchObject([{ title: 'mine', description: 'filled' }]);
  expect(await ingest.send(key, [{ ...sent, title: 'still mine' }], at(2))).toEqual(updated);
});

test('extra is compared by value, to the last digit, and replaced whole', async () => {
  const sent = article({ extra: '@' });
  const send = async (extra: string) =>
    (await ingest.post(key, JSON.stringify(event([sent], { source: key.id })).replace('"@"', extra))).body
      .counts;
  await send('{"a":"中","n":7615917337495251231,"f":1.0}');
  expect(await send('{ "f":1, "n":7615917337495251231, "a":"\\u4e2d" }')).toMatchObject({ duplicate: 1 });
  expect(await send('{"a":"中","n":7615917337495251232,"f":1.0}')).toMatchObject({ updated: 1 });
  await send('{"b":2}');
  expect((await stored())[0].extra).toEqual({ b: 2 });
});

test('a repeated event repeats its counts, however it is written and also in a race', async () => {
  const sent = event([article({ title: '标题' }), article()]);
  const answers = await Promise.all(Array.from({ length: 8 }, () => ingest.post(key, sent)));
  expect(answers.map(({ body }) => body.counts.created)).toEqual(Array(8).fill(2));
  expect(answers.filter(({ headers }) => headers.get('idempotent-replayed') === 'true')).toHaveLength(7);

  const articles = sent.articles.map((one: any) =>
    Object.fromEntries(Object.entries({ ...one, language: null }).toReversed()),
  );
  const again = await ingest.post(
    key,
    `\ufeff${JSON.stringify({ ...sent, ...at(9), articles }, null, 2).replace('标', '\\u6807')}`,
  );
  expect([again.body.counts.created, again.headers.get('idempotent-replayed')]).toEqual([2, 'true']);
  expect((await ingest.post(await ingest.newKey(), sent)).body.counts.duplicate).toBe(2);
});

test('a NUL is dropped and a lone surrogate replaced, in every text field', async () => {
  const dirty = 'a\0b\ud800';
  const sent = article({
    title: dirty,
    description: dirty,
    external_id: dirty,
    account: { id: dirty, name: dirty },
  });
  await ingest.send(key, [sent], { event_id: dirty });
  const clean = 'ab\ufffd';
  expect(await stored()).toMatchObject([
    { title: clean, description: clean, external_id: clean, account: { id: clean, name: clean } },
  ]);
});

test('the longest values fit, in four-byte characters', async () => {
  const text = (length: number) =>
    Array.from({ length }, (_, index) => String.fromCodePoint(0x20000 + ((index * 7919) % 40_000))).join('');
  const sent = article({
    title: text(1024),
    external_id: text(256),
    account: { id: text(256), name: 'a' },
    url: `https://a.example/${text(4078)}`,
  });
  const answer = await ingest.post(key, event([sent], { event_id: text(256), source: text(256) }), text(256));
  expect(answer.body.counts).toMatchObject({ created: 1 });
});

test('an event that cannot be stored fails alone and whole', async () => {
  const big = article();
  await ingest.send(key, [{ ...big, description: '"'.repeat(130_000) }]);
  const tooBig = event([article(), { ...big, extra: { text: '"'.repeat(130_000) } }], { source: key.id });
  const good = Array.from({ length: 10 }, () => event([article()], { source: key.id }));
  const answers = await Promise.all(
    [...good.slice(0, 5), tooBig, ...good.slice(5)].map((one) => ingest.post(key, one)),
  );
  expect(answers.map(({ status }) => status)).toEqual([
    200, 200, 200, 200, 200, 400, 200, 200, 200, 200, 200,
  ]);
  expect(await stored()).toHaveLength(11);
});
