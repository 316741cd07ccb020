import { Agent, createServer, request } from 'node:http';
import { expect, test } from '@jest/globals';
import { listen } from './listen.ts';

test('a stop tells busy clients to go, and resets none of them', async () => {
  let served = 0;
  const stops: Promise<void>[] = [];
  const server = createServer((incoming, response) => {
    if ((served += 1) === 200) setImmediate(() => stops.push(listening.close(15_000)));
    incoming.resume().on('end', () => setTimeout(() => response.end(), served % 3));
  });
  const listening = await listen(server, { host: '127.0.0.1', port: 0, setting: 'port' });

  async function callUntilRefused() {
    const agent = new Agent({ keepAlive: true });
    for (let last; ;) {
      try {
        last = await new Promise((resolve, reject) =>
          request(listening.url, { agent, method: 'POST' }, (response) =>
            response.resume().on('end', () => setTimeout(resolve, 2, response.headers.connection)),
          )
            .on('error', reject)
            .end('body'),
        );
      } catch (error) {
        return `${String(last)}, then ${error.code}`;
      }
    }
  }

  const endings = await Promise.all(Array.from({ length: 16 }, callUntilRefused));
  expect(endings).toEqual(Array(16).fill('close, then ECONNREFUSED'));
  await Promise.all(stops);
});
