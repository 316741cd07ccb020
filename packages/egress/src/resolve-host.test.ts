import { expect, test } from '@jest/globals';
import { createHostResolver } from './resolve-host.ts';

const at = (address: string) => [{ address, family: 4 }];

test("the system's answer counts, and so does its refusal", async () => {
  const resolve = createHostResolver(
    async (name) => (name === 'in-hosts.test' ? at('10.0.0.1') : Promise.reject(new Error('ENOTFOUND'))),
    async () => at('11.0.0.1'),
  );
  expect(await resolve('in-hosts.test')).toEqual(at('10.0.0.1'));
  await expect(resolve('unknown.test')).rejects.toThrow('ENOTFOUND');
});

test('names whose server is silent hold one thread, and others resolve meanwhile', async () => {
  const onThreads: string[] = [];
  const resolve = createHostResolver(
    (name) => new Promise(() => onThreads.push(name)),
    async (name) => (name === 'healthy.test' ? at('11.0.0.1') : []),
  );
  for (const name of ['a.silent.test', 'b.silent.test', 'c.silent.test']) resolve(name).catch(() => {});
  expect(await resolve('healthy.test')).toEqual(at('11.0.0.1'));
  expect(onThreads).toEqual(['a.silent.test']);
});
