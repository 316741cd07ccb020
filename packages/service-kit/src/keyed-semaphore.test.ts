import { expect, test } from '@jest/globals';
import { createKeyedSemaphore } from './keyed-semaphore.ts';

function open(capacity: number) {
  const semaphore = createKeyedSemaphore(capacity);
  const granted: string[] = [];
  const ask = (name: string, weight: number) => semaphore.acquire(name[0], weight, () => granted.push(name));
  return { ask, granted };
}

test('a key waits for its own claims, in order, and for no other key', () => {
  const { ask, granted } = open(3);
  const release = ask('a1', 2);
  ask('a2', 2);
  ask('a3', 1);
  ask('b1', 3);
  expect(granted).toEqual(['a1', 'b1']);
  release();
  expect(granted).toEqual(['a1', 'b1', 'a2', 'a3']);
});

test('a claim above the capacity goes alone', () => {
  const { ask, granted } = open(3);
  const release = ask('a1', 10);
  ask('a2', 1);
  expect(granted).toEqual(['a1']);
  release();
  expect(granted).toEqual(['a1', 'a2']);
});

test('a claim that stops waiting lets the next by, and a second release frees nothing', () => {
  const { ask, granted } = open(3);
  ask('a1', 2);
  const withdraw = ask('a2', 2);
  const release = ask('a3', 1);
  withdraw();
  release();
  release();
  ask('a4', 2);
  expect(granted).toEqual(['a1', 'a3']);
});

test('work whose signal aborts while it waits never runs, and work that has begun keeps its place', async () => {
  const semaphore = createKeyedSemaphore(1);
  const left = new AbortController();
  const ran: string[] = [];
  let finish;
  const first = semaphore.run('a', () => new Promise((resolve) => (finish = resolve)), left.signal);
  const second = semaphore.run('a', async () => ran.push('second'), left.signal);
  const third = semaphore.run('a', async () => ran.push('third'));
  left.abort(new Error('left'));
  await expect(second).rejects.toThrow('left');
  expect(ran).toEqual([]);
  finish();
  await Promise.all([first, third]);
  expect(ran).toEqual(['third']);
});
