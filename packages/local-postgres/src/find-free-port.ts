import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';

// Ports that were promised to a child which may not be listening yet.
const handedOut = new Set<number>();

/**
 * A free loopback port for a child process to listen on. It lies below the range that systems hand to
 * outgoing connections, so none takes it before the child binds or while the child restarts.
 */
export async function findFreePort(): Promise<number> {
  for (let attempt = 1; ; attempt++) {
    const port = randomInt(15_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if (attempt >= 100) throw error;
    }
  }
}
