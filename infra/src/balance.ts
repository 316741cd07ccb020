import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { findFreePort } from '@sluice/local-postgres';

export interface Balancer {
  url: string;
  close(): void;
}

/** One loopback address for several replicas: each connection goes to the next port that accepts it. */
export async function balance(ports: readonly number[]): Promise<Balancer> {
  let turn = 0;

  async function forward(client: Socket): Promise<void> {
    const first = turn++ % ports.length;
    for (const port of [...ports.slice(first), ...ports.slice(0, first)]) {
      const replica = connect({ host: '127.0.0.1', port, noDelay: true });
      const accepted = await once(replica, 'connect').then(Boolean, () => false);
      if (!accepted) continue;
      pipeline(client, replica, client, () => [client, replica].forEach((socket) => socket.destroy()));
      return;
    }
    client.destroy();
  }

  const server = createServer({ noDelay: true }, (client) => void forward(client.on('error', () => {})));
  const port = await findFreePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${port}`, close: () => void server.close() };
}
