import { afterAll, expect, test } from '@jest/globals';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findFolderHolder, lockDataFolder } from './lock-data-folder.ts';

const parent = mkdtempSync(join(tmpdir(), 'sluice-lock-'));
afterAll(() => rmSync(parent, { recursive: true }));

test('the holder is found and excludes others until it lets go, however long the path', async () => {
  const dataDir = join(parent, '数据 '.repeat(30));
  const lock = await lockDataFolder(dataDir);
  lock.announce({ url: 'http://127.0.0.1:8080' });
  expect(await findFolderHolder(dataDir)).toEqual({ pid: process.pid, url: 'http://127.0.0.1:8080' });
  await expect(lockDataFolder(dataDir)).rejects.toThrow(`is in use by process ${process.pid}`);

  await lock.release();
  expect(await findFolderHolder(dataDir)).toBeUndefined();
  expect(readdirSync(dataDir)).toEqual([]);
});

test('of starts at the same moment at most one wins', async () => {
  const results = await Promise.allSettled(
    Array.from({ length: 8 }, () => lockDataFolder(join(parent, 'raced'))),
  );
  const winners = results.filter((result) => result.status === 'fulfilled');
  await Promise.all(winners.map((winner) => winner.value.release()));
  expect(winners.length).toBeLessThanOrEqual(1);
  for (const { reason } of results.filter((result) => result.status === 'rejected')) {
    expect(reason.message).toContain('is in use by process');
  }
});
