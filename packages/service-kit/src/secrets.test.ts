import { expect, test } from '@jest/globals';
import { createSecrets } from './secrets.ts';

const secrets = createSecrets('a'.repeat(32));

test('sealed text opens under the same platform secret only', () => {
  const sealed = secrets.seal('密钥 text');
  expect(createSecrets('a'.repeat(32)).open(sealed)).toBe('密钥 text');
  expect(() => createSecrets('b'.repeat(32)).open(sealed)).toThrow('unable to authenticate');
  expect(secrets.seal('密钥 text')).not.toBe(sealed);
});

test('text sealed in the stored format keeps opening', () => {
  expect(secrets.open('v1.GBuBWQU13D2NndSvn9VnSGgPg2wgeyFDdkRZkCGwhuYlTA')).toBe('stored');
});
