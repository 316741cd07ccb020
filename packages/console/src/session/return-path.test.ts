import { expect, test } from '@jest/globals';
import { returnPath } from './return-path.ts';

test('a sign-in returns to the page that was asked for', () => {
  expect(returnPath('/catalogue/api_1?tab=try')).toBe('/catalogue/api_1?tab=try');
});

test.each([undefined, '', 'https://example.test', '//example.test', '/\\example.test', '/\t/example.test'])(
  'a sign-in never returns to %j',
  (wanted) => expect(returnPath(wanted)).toBe('/'),
);
