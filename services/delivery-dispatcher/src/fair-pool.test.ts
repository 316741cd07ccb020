import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { createFairPool } from './fair-pool.ts';

function poolOf(capacity: number) {
  const pool = createFairPool(capacity);
  const running: { accountId: string; end(): void }[] = [];
  return {
    async ask(accountId: string, count: number, weight = 1) {
      for (let index = 0; index < count; index += 1)
        void pool.run(accountId, weight, () => new Promise<void>((end) => running.push({ accountId, end })));
      await tick();
    },
    async endOldest(count: number) {
      for (let index = 0; index < count; index += 1) {
        running.shift()?.end();
        await tick();
      }
    },
    held: (...ids: string[]) => ids.map((id) => running.filter(({ accountId }) => accountId === id).length),
  };
}

test('an account takes half of what is free, and busy accounts come to equal shares that leave as much again', async () => {
  const pool = poolOf(120);
  for (const accountId of ['a', 'b', 'c']) await pool.ask(accountId, 1000);
  expect(pool.held('a', 'b', 'c')).toEqual([60, 30, 15]);
  await pool.endOldest(500);
  for (const held of pool.held('a', 'b', 'c')) expect([29, 30, 31]).toContain(held);
});

test('large work of a new account is not passed for ever by the small work of others', async () => {
  const pool = poolOf(10);
  await pool.ask('small', 1000);
  await pool.ask('large', 1, 8);
  await pool.endOldest(4);
  expect(pool.held('large')).toEqual([1]);
});
