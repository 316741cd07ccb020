import { expect, test } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startRedis } from './index.ts';

const redisCli = (redis, ...args) =>
  execFileSync('redis-cli', ['-u', redis.url, ...args])
    .toString()
    .trim();

test.each([
  ['keeps its data with a folder', true, 'kept'],
  ['is empty without a folder', false, ''],
])('Redis restarted on its port %s', async (_, withFolder, expected) => {
  const dataDir = await mkdtemp(join(tmpdir(), 'sluice-redis-'));
  const redis = await startRedis(withFolder ? { dataDir } : {});
  try {
    redisCli(redis, 'set', 'name', 'kept');
    await redis.stop();
    expect(redis.pid()).toBeUndefined();
    await redis.start();
    expect(redisCli(redis, 'get', 'name')).toBe(expected);
  } finally {
    await redis.stop();
    await rm(dataDir, { recursive: true });
  }
});

test('a server that cannot start is reported with the end of its log', async () => {
  await expect(startRedis({ args: ['--no-such-setting', '1'] })).rejects.toThrow(
    /did not become ready[^]*no-such-setting/,
  );
});
