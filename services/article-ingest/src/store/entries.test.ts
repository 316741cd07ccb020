import { createHash, randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { article, type TestKey } from '../../test/events.ts';
import { startIngest, type Ingest } from '../../test/start-ingest.ts';

let ingest: Ingest;
let key: TestKey;
let site: string;
beforeAll(async () => void (ingest = await startIngest()));
beforeEach(async () => {
  key = await ingest.newKey();
  site = `https://${randomUUID()}.example`;
});
afterAll(() => ingest.platform.stop());

const entry = (path: string, id?: string) => article({ url: site + path, title: path, external_id: id });
const stored = async () =>
  (await ingest.list({ source: key.id }))
    .map(({ url, title }) => `${url.slice(site.length)} ${title}`)
    .toSorted();
const intact = (...paths: string[]) => paths.map((path) => `${path} ${path}`).toSorted();

/** The rows of the first release, which ended a URL at any `#`. `last` overwrote the article, if it is another. */
async function storeInOldShape(page: string, first: any, last = first) {
  const id = `art_${randomUUID()}`;
  await ingest.database.query(
    `INSERT INTO articles (id, owner_key_id, owner_sent_at, source, external_id, title, url, account_id, account_name,
       discovered_at, search_text, search_position)
     VALUES ($1, $2, '2026-01-01', $2, $3, $4, $5, 'account-1', 'Account one', '2026-01-01', '', nextval('search_positions'))`,
    [id, key.id, last.external_id, last.title, first.url],
  );
  const ids = [first.external_id, last.external_id].filter(Boolean);
  for (const name of new Set([
    site + page,
    ...ids.map((one) => JSON.stringify([key.id, 'account-1', one])),
  ])) {
    const digest = createHash('sha256').update(name).digest('hex').slice(0, 32);
    await ingest.database.query('INSERT INTO article_identities VALUES ($1, $2, $3)', [digest, name, id]);
  }
  return id;
}

describe.each([
  ['/?type=news&#038;p=1', '/?type=news&#038;p=2', '/?type=news', []],
  ['/?type=news&#038;p=1', '/?type=news&#038;p=2', '/?type=news', ['a', 'b']],
  ['/?type=news&#038;p=1', '/?type=news', '/?type=news', []],
  ['/?type=news', '/?type=news&#038;p=1', '/?type=news', []],
  ['/log#v1', '/log#v2', '/log', ['a', 'b']],
  ['/log', '/log#v2', '/log', ['a', 'b']],
  ['/log#v1', '/log', '/log', ['a', 'b']],
])('%s and %s, once both %s, with the ids %j, are two articles', (one, two, page, ids: string[]) => {
  const pair = () => [entry(one, ids[0]), entry(two, ids[1])];

  async function expectTwo() {
    expect(await ingest.send(key, pair().toReversed())).toEqual([0, 0, 2]);
    expect(await stored()).toEqual(intact(one, two));
  }

  test('in one event', async () => {
    expect(await ingest.send(key, pair())).toEqual([2, 0, 0]);
    await expectTwo();
  });

  test('where the first was stored in the old shape', async () => {
    const [first, second] = pair();
    const id = await storeInOldShape(page, first);
    expect(await ingest.send(key, [second])).toEqual([1, 0, 0]);
    await expectTwo();
    expect((await ingest.admin.get(`/api/v1/articles/${id}`)).body.title).toBe(one);
  });

  test('where the second had overwritten the first', async () => {
    const [first, second] = pair();
    await storeInOldShape(page, first, second);
    expect(await ingest.send(key, pair())).toEqual([1, 1, 0]);
    await expectTwo();
  });
});

test('entries that overwrote each other part when they come again in the other order too', async () => {
  const [first, second] = [entry('/log#v1', 'a'), entry('/log#v2', 'b')];
  await storeInOldShape('/log', first, second);
  await ingest.send(key, [second, first]);
  await ingest.send(key, [second, first]);
  expect(await ingest.send(key, [entry('/log#v2')])).toEqual([0, 0, 1]);
  expect(await stored()).toEqual(intact('/log#v1', '/log#v2'));
});

test('a fragment alone makes no new article', async () => {
  await ingest.send(key, [entry('/post#top', 'a')]);
  const again = (fragment: string, id?: string) => ({ ...entry(`/post${fragment}`, id), title: '/post#top' });
  expect(await ingest.send(key, [again('#end', 'a'), again('#comments'), again('')])).toEqual([0, 0, 3]);
  expect(await ingest.send(await ingest.newKey(), [again('#share', 'z')])).toEqual([0, 0, 1]);
  expect(await ingest.send(key, [again('#top', 'b')])).toEqual([0, 1, 0]);
});

test("WeChat's fragments never count", async () => {
  const url = `https://mp.weixin.qq.com/s/${randomUUID()}`;
  const sent = [article({ url, external_id: 'a' }), article({ url: `${url}#rd`, external_id: 'b' })];
  expect(await ingest.send(key, sent)).toEqual([1, 1, 0]);
});

test('an entry is found by its fragment, without its id or by another key', async () => {
  await ingest.send(key, [entry('/log#v1', 'a'), entry('/log#v2', 'b')]);
  expect(await ingest.send(key, [entry('/log#v2')])).toEqual([0, 0, 1]);
  const theirs = [entry('/log#v1', 'x'), entry('/log#v2', 'y')];
  expect(await ingest.send(await ingest.newKey(), theirs)).toEqual([0, 0, 2]);
  expect(await stored()).toEqual(intact('/log#v1', '/log#v2'));
});

test('entries stay apart on a page that another key sent first', async () => {
  await ingest.send(await ingest.newKey(), [entry('/log')]);
  const entries = [entry('/log#v1', 'a'), entry('/log#v2', 'b'), entry('/log#v3', 'c')];
  expect(await ingest.send(key, entries)).toEqual([2, 1, 0]);
  expect(await ingest.send(key, entries)).toEqual([0, 0, 3]);
});
