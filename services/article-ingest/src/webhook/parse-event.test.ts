import { expect, test } from '@jest/globals';
import { ApiError } from '@sluice/service-kit';
import fc from 'fast-check';
import { article, event } from '../../test/events.ts';
import { parseEvent } from './parse-event.ts';

function parse(sent: object | string): any {
  const result = parseEvent(Buffer.from(typeof sent === 'string' ? sent : JSON.stringify(sent)), 'key', 'en');
  return result instanceof ApiError ? result.toBody('en').error.detail : result;
}

test.each([
  ['2026-09-28t07:03:12z', '2026-09-28T07:03:12.000Z'],
  ['2026-09-28 07:03:12.5-00:00', '2026-09-28T07:03:12.500Z'],
  ['2026-09-28T07:03:12.123456789+23:59', '2026-09-27T07:04:12.123Z'],
  ['2016-12-31T23:59:60Z', '2016-12-31T23:59:59.999Z'],
  ['1998-12-31T15:59:60.123-08:00', '1998-12-31T23:59:59.999Z'],
  ['2024-02-29T00:00:00Z', '2024-02-29T00:00:00.000Z'],
  ['9999-12-31T23:59:59-08:00', '9999-12-31T23:59:59.999Z'],
])('the time %s is %s', (time, instant) => {
  expect(parse(event([article({ discovered_at: time })])).articles[0].discoveredMs).toBe(Date.parse(instant));
});

test.each([
  '2026-09-28T07:03:12',
  '2026-09-28',
  '2026-02-29T00:00:00Z',
  '2026-13-01T00:00:00Z',
  '2026-09-00T00:00:00Z',
  '2026-09-28T24:00:00Z',
  '1998-12-31T23:58:60Z',
  '1998-12-31T22:59:60Z',
  '1998-12-30T23:59:60Z',
  '1998-12-31T23:59:60+08:00',
  1790000000,
])('%s is no time', (time) => {
  expect(parse(event([article({ discovered_at: time })]))).toMatch(/^articles\[0\]\.discovered_at: /);
});

test.each([
  [{ title: '\0' }, 'title'],
  [{ title: 'x'.repeat(1025) }, 'title'],
  [{ url: 'javascript:alert(1)' }, 'url'],
  [{ url: 'https://' }, 'url'],
  [{ cover_url: 'ftp://news.example/a' }, 'cover_url'],
  [{ account: { id: 'a' } }, 'account.name'],
  [{ author: { nmae: 'a' } }, 'author.nmae'],
  [{ extra: [] }, 'extra'],
  [{ tittle: 'a' }, 'tittle'],
])('fault %# is named by its path', (fields, path) => {
  expect(parse(event([article(), article(fields)])).split(': ')[0]).toBe(`articles[1].${path}`);
});

test('any extra is cut out exactly as it was sent', () => {
  const extras = fc.array(
    fc.option(
      fc.dictionary(
        fc.constantFrom('extra', '__proto__', '"}\\', '1'),
        fc.jsonValue({ maxDepth: 4, stringUnit: 'binary' }),
      ),
    ),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(extras, (values) => {
      const { articles } = parse(
        event(values.map((extra) => article({ title: '"extra":{\\', extra, author: { name: 'extra' } }))),
      );
      expect(articles.map(({ fields }: any) => fields.extra)).toEqual(
        values.map((extra) => extra && JSON.stringify(extra)),
      );
    }),
    { seed: 7 },
  );
});

test('of a repeated or escaped key the last counts', () => {
  const withExtras = (text: string) =>
    parse(JSON.stringify(event([article({ extra: 0 })])).replace('"extra":0', text)).articles[0].fields.extra;
  expect(withExtras('"extra":{"a":1},"\\u0065xtra" : {"b":1, "b":2}')).toBe('{"b":1, "b":2}');
  expect(withExtras('"extra":{"a":1},"extra":null')).toBeNull();
});
