import { expect, test } from '@jest/globals';
import { newId } from './new-id.ts';

test('ids sort in the order they were made', () => {
  const ids = Array.from({ length: 5000 }, () => newId('key'));
  expect(ids[0]).toMatch(/^key_[0-9a-f]{32}$/);
  expect([...new Set(ids)].sort()).toEqual(ids);
});
