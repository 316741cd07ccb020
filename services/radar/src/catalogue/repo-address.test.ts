import { expect, test } from '@jest/globals';
import { parseRepoAddress } from './repo-address.ts';

test.each([
  'Octo/my.repo',
  '  Octo/my.repo\n',
  'Octo/my.repo/',
  'github.com/Octo/my.repo',
  'www.github.com/Octo/my.repo.git',
  'HTTPS://GitHub.com/Octo/my.repo/',
  'http://github.com/Octo/my.repo/tree/main/src',
  'https://github.com/Octo/my.repo?tab=readme#top',
  'git@github.com:Octo/my.repo.git',
  'ssh://git@github.com:22/Octo/my.repo.git',
  'git+https://github.com/Octo/my.repo.GIT',
])('%j names Octo/my.repo', (text) => {
  expect(parseRepoAddress(text)).toBe('Octo/my.repo');
});

test.each([
  '',
  'Octo',
  'https://github.com/Octo',
  'github.com/Octo',
  'gitlab.com/Octo/repo',
  'https://gitlab.com/Octo/repo',
  'https://github.com.example.org/Octo/repo',
  'https://github.com@example.org/Octo/repo',
  'https://notgithub.com/Octo/repo',
  'https://gıthub.com/Octo/repo',
  'https://gist.github.com/Octo/1',
  'ftp://github.com/Octo/repo',
  'Octo/..',
  'Octo/.git',
  '../repo',
  'Octo/re po',
  'Octo/repo%2F',
  '-Octo/repo',
  `Octo/${'r'.repeat(101)}`,
  'localhost/Octo/repo',
  'a/b/c',
])('%j names nothing', (text) => {
  expect(parseRepoAddress(text)).toBeUndefined();
});
