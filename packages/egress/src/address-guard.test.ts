import { isIP } from 'node:net';
import { describe, expect, test } from '@jest/globals';
import { Agent } from 'undici';
import { cidrSchema, createAddressGuard, createGuardedConnector } from './index.ts';

/** Sends through undici with a fake resolver, and a fake connector that records its address and opens no socket. */
function fakeNetwork(answers: string[][] = [], allowedCidrs: string[] = []) {
  const dialled: string[] = [];
  const connect = createGuardedConnector(createAddressGuard(allowedCidrs), {
    resolve: async () => (answers.shift() ?? []).map((address) => ({ address, family: isIP(address) })),
    createConnector:
      ({ lookup }) =>
      ({ hostname }, callback) => {
        const record = (addresses: string[]) => {
          dialled.push(...addresses);
          queueMicrotask(() => callback(new Error('reached the fake connector'), null));
        };
        if (isIP(hostname)) return record([hostname]);
        lookup(hostname, { all: true }, (error, found) =>
          error ? callback(error, null) : record([found].flat().map((one) => Object(one).address)),
        );
      },
  });
  const agent = new Agent({ connect });
  const send = (url: string) =>
    agent.request({ origin: new URL(url).origin, path: '/', method: 'GET' }).catch((error) => error.message);
  return { dialled, send };
}

const refusedHosts = `
  127.0.0.1 127.1 127.0.0.1. 2130706433 0x7f000001 0x7f.1 0177.0.0.1 017700000001 %31%32%37.0.0.1 １２７。０。０。１
  0 0.0.0.0 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.0.7 100.64.0.1 192.0.0.8 192.0.2.1 198.18.0.1
  198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255
  [::] [::1] [0:0:0:0:0:0:0:1] [::127.0.0.1] [::a00:1] [::ffff:127.0.0.1] [::ffff:a00:1] [::ffff:0:10.0.0.1]
  [64:ff9b::10.0.0.1] [64:ff9b:1::a00:1] [2002:7f00:1::] [2001::a00:1] [2001:db8::1] [fe80::1] [fec0::1] [fc00::1]
  [fd12::1] [ff02::1] [100::1]`
  .trim()
  .split(/\s+/);

describe('the address guard', () => {
  test.each(refusedHosts)('refuses %s in a URL and when dialling', async (host) => {
    const { dialled, send } = fakeNetwork();
    expect(createAddressGuard([]).allowsUrl(new URL(`http://${host}/`))).toBe(false);
    expect(await send(`http://${host}/`)).toMatch(/is not a public address$/);
    expect(dialled).toEqual([]);
  });

  test.each(['localhost', 'LOCALHOST.', 'app.localhost'])('refuses the name %s in a URL', (host) => {
    expect(createAddressGuard([]).allowsUrl(new URL(`http://${host}/`))).toBe(false);
    expect(createAddressGuard(['127.0.0.0/8']).allowsUrl(new URL(`http://${host}/`))).toBe(true);
  });

  test.each(['example.com', '172.32.0.1', '[2600::1]', '[::ffff:11.0.0.1]'])('lets %s pass', (host) => {
    expect(createAddressGuard([]).allowsUrl(new URL(`https://${host}/`))).toBe(true);
  });

  test('refuses a name that resolves first to a public and then to a private address', async () => {
    const { dialled, send } = fakeNetwork([['11.0.0.1'], ['10.0.0.1']]);
    expect(await send('http://hook.test/')).toBe('reached the fake connector');
    expect(await send('http://hook.test/')).toBe('hook.test is not a public address');
    expect(dialled).toEqual(['11.0.0.1']);
  });

  test('dials only the allowed addresses of a mixed answer', async () => {
    const { dialled, send } = fakeNetwork([['::1', '::ffff:192.168.0.1', '11.0.0.1', '10.0.0.1']]);
    await send('http://hook.test/');
    expect(dialled).toEqual(['11.0.0.1']);
  });

  test('opens the allowed ranges and no others', async () => {
    const { dialled, send } = fakeNetwork([], ['10.1.0.0/16', 'fd00::1']);
    for (const host of ['10.1.2.3', '10.2.0.1', '[::ffff:10.1.0.1]', '[fd00::1]', '[fd00::2]'])
      await send(`http://${host}/`);
    expect(dialled).toEqual(['10.1.2.3', '::ffff:a01:1', 'fd00::1']);
  });

  test.each(['10/8', '010.0.0.0/8', '10.0.0.0/33', '10.0.0.0/', '10.0.0.0/8/8', 'example.com', ''])(
    'does not take "%s" as a range',
    (text) => expect(cidrSchema.safeParse(text).success).toBe(false),
  );
});
