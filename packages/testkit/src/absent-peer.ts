import { once } from 'node:events';
import { createServer } from 'node:net';

/**
 * The address of a service that is not running: a port of our own that resets every connection. A port that is
 * merely assumed free could belong to another program. It does not keep the process alive.
 */
export async function startAbsentPeer(): Promise<string> {
  const server = createServer((socket) => socket.resetAndDestroy()).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || address === null) throw new Error('The server has no port');
  return `http://127.0.0.1:${address.port}`;
}
