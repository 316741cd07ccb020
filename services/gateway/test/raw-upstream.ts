import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';

/** An upstream whose answers the test writes byte by byte. It is called with each request's path, as the head arrives. */
export async function startRawUpstream() {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => {});
    socket.on('data', (bytes) => {
      const path = /^[A-Z]+ (\S+) HTTP\/1\.1\r\n/.exec(bytes.toString('latin1', 0, 200))?.[1];
      if (path !== undefined) upstream.answer(socket, path);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const upstream = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    sockets,
    answer: (_socket: Socket, _path: string): unknown => undefined,
    close() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
  return upstream;
}

/** How Node shows a header that was sent as UTF-8. */
export const asBytes = (text: string) => Buffer.from(text).toString('latin1');
