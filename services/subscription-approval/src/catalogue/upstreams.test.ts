import { expect, test } from '@jest/globals';
import { addsOrChangesOrigin, writeUpstreams } from './upstreams.ts';

const before = writeUpstreams([], { production: 'https://a.example/v1', staging: 'https://b.example' }, true);

test("a member who copies an admin's address to another environment has written it", () => {
  const after = writeUpstreams(
    before,
    { production: 'https://a.example/v1', test: 'https://a.example/v1' },
    false,
  );
  expect(after.map(({ guarded }) => guarded)).toEqual([false, true]);
});

test.each([
  [{ production: 'https://A.example:443/v2' }, false],
  [{ production: 'https://a.example', test: 'https://b.example/test' }, false],
  [{ production: 'http://a.example/v1' }, true],
  [{ production: 'https://a.example:8443/v1' }, true],
  [{ production: 'https://b.example' }, true],
  [{ production: 'https://a.example/v1', test: 'https://c.example' }, true],
])('changing to %j clears the secret headers: %s', (urls, cleared) => {
  expect(addsOrChangesOrigin(before, writeUpstreams(before, urls, false))).toBe(cleared);
});
