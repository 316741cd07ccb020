import { expect, test } from '@jest/globals';
import { stringifyJson } from '@sluice/client';
import { readArticleFile } from './read-article-file.ts';

const read = (text: string | Buffer) => readArticleFile(Buffer.from(text));
const one = {
  title: '标题, "一"',
  url: 'https://news.example/1',
  account: { id: '007', name: 'N' },
  extra: { Rule: 'x' },
};
const json = JSON.stringify(one);
const header = 'title,url,account.id,account.name,extra.Rule';
const row = '"标题, ""一""",https://news.example/1,007,N,x';

test.each([
  ['a list', `[${json},${json}]`],
  ['an indented list with a byte-order mark', `\ufeff${JSON.stringify([one, one], null, 2)}`],
  ['lines', `${json}\r\n\r\n${json}`],
  ['an event', `{"event_id":"e","articles":[${json},${json}]}`],
  ['events on lines', `{"articles":[${json}]}\n{"articles":[${json}]}\n`],
  ['CSV', `${header}\n${row}\n${row}\n`],
  ['CSV under a title in brackets', `[Export] articles\n${header}\n${row}\n${row}\n`],
  ['joined CSV files', `${header}\r\n${row}\r\n,,,,\r\n${header}\n${row}`],
  [
    'a spreadsheet with a title',
    `"Our" articles;;\n\nTitle;URL;Account ID;account_name;Extra.Rule;\n${`${row.replace(/,(?! )/g, ';')};\n`.repeat(2)}`,
  ],
])('%s gives the same articles', (_name, text) => {
  expect(read(text).flatMap(({ articles }) => articles)).toEqual([one, one]);
});

test('a quote inside a value is text, and so is a doubled one in a quoted value', () => {
  expect(read('title,url\nA 27" screen,a\n"""Hello"" world",b\n')[0]?.articles).toEqual([
    { title: 'A 27" screen', url: 'a' },
    { title: '"Hello" world', url: 'b' },
  ]);
});

test('GBK is read when it is named, and the refusal says how', () => {
  const bytes = Buffer.from('title,url\n\xb1\xea\xcc\xe2,a\n', 'latin1');
  expect(readArticleFile(bytes, 'gbk')[0]?.articles).toEqual([{ title: '标题', url: 'a' }]);
  expect(() => readArticleFile(bytes)).toThrow('pass --encoding with its own, such as gbk');
});

test('numbers keep every digit', () => {
  const text = '{"extra":{"id":7615917337495251231,"ratio":0.12345678901234567890}}';
  expect(stringifyJson(read(text)[0]?.articles[0])).toBe(text);
});

test('an event brings its source and time, and an article knows its line', () => {
  expect(read('{"source":"s","sent_at":"2026-09-28T08:00:00+08:00","articles":[]}')).toMatchObject([
    { source: 's', sentAt: '2026-09-28T00:00:00.000Z' },
  ]);
  expect(read(`${json}\n\n${json}`)[0]?.placeOf?.(1)).toBe('line 3');
  expect(read(`Title\n\n${header}\n${row}`)[0]?.placeOf?.(0)).toBe('line 4');
});

test.each([
  [`${json}\n{"title":\n`, 'Line 2 is not valid JSON'],
  [`[\n${json},\n]`, 'Line 3 is not valid JSON'],
  [Buffer.from(json, 'utf16le'), 'not UTF-8'],
  ['title,url,athor\n', 'The column "athor" is unknown'],
  ['title,url,URL\n', 'The column url appears twice'],
  ['title,url\na, b,https://news.example\n', 'Line 2 has a value in column 3'],
  [`${json}\n{"sent_at":"2026-09-28 07:00","articles":[]}`, /event at line 2 is not valid.*sent_at/],
  ['a,b\n1,2', 'neither JSON nor CSV'],
  [
    'title,url\na,b\n"Open,b\nc,d\n',
    'Line 3, column 1: the value starts with a quote but does not end with one.',
  ],
  ['title,url\n"Hello" world,b\n', 'Line 2, column 1: the value starts with a quote'],
  [
    'Export\r\n\r\ntitle,url\r\n"two\r\nlines",b\r\n\r\na,"b\r\n"c",d\r\n',
    'Line 7, column 2: the value starts with a quote',
  ],
  ['"title,url\na,b\n', 'Line 1, column 1: the value starts with a quote'],
  ['title,url\n"a\nb",c,d\n', 'Line 2 has a value in column 3'],
])('unreadable file %# is refused with its cause', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test.each([
  ['a row of commas', `title,url\na,b\n${','.repeat(3_000_000)}`, 'Line 3 has more than 16384 columns.'],
  ['a header of commas', `title,url${','.repeat(3_000_000)}`, 'Line 1 has more than 16384 columns.'],
  [
    'an open quote',
    `title,url\n"${'a,b\n'.repeat(500_000)}`,
    'Line 2, column 1: the value starts with a quote',
  ],
])('%s without end is refused at its line', (_name, text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
