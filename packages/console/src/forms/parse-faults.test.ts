import { expect, test } from '@jest/globals';
import { parseFaults } from './parse-faults.ts';

test('each fault of a detail is given to its own field', () => {
  expect(
    parseFaults('name: is required; memberIds[2]: 未知账号; secretHeaders["x-key"]: is given twice'),
  ).toEqual([
    { path: 'name', cause: 'is required' },
    { path: 'memberIds.2', cause: '未知账号' },
    { path: 'secretHeaders.x-key', cause: 'is given twice' },
  ]);
});

test('a cause keeps its own semicolons and colons', () => {
  expect(
    parseFaults('upstreams.production: must hold no password; send it as a header; slug: Too big: 65'),
  ).toEqual([
    { path: 'upstreams.production', cause: 'must hold no password; send it as a header' },
    { path: 'slug', cause: 'Too big: 65' },
  ]);
});

test('a detail that names no field is kept whole', () => {
  expect(parseFaults('line 3: stars is not a number')).toEqual([
    { path: '', cause: 'line 3: stars is not a number' },
  ]);
});
