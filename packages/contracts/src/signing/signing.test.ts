import { createHash } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { deriveSigningKey, secretsEqual, signIngest, signPush } from './index.ts';

test('the published signing vector holds', () => {
  const keyHash = createHash('sha256')
    .update(`mcp_radar_AbCd_${'A'.repeat(43)}`)
    .digest('hex');
  const signingKey = deriveSigningKey('mcp-radar-subscription-v1', keyHash);
  expect(signingKey).toBe('CoaE79ibYex77xHSqXgznTWQXKWDtWesMkQxndlxJIo');
  expect(signPush(signingKey, '1774000000', '{"a":1}')).toBe(
    'sha256=3b5fb96a186baa79d0df93114681991ba51214b191ae48acc9baca14451c6715',
  );
});

test('an article event is signed over version, timestamp, nonce and body', () => {
  expect(signIngest('secret', '1774000000', 'nonce-1', '{"t":"文章"}')).toBe(
    'v1=4c5634aa7f1e95690945be75d5c573a2185da7007455a141241ed172b261ad26',
  );
});

test('a signature of another length or with other characters is unequal, not an error', () => {
  expect([
    secretsEqual('abc', 'abc'),
    secretsEqual('abd', 'abc'),
    secretsEqual('abé', 'abc'),
    secretsEqual('', 'abc'),
  ]).toEqual([true, false, false, false]);
});
