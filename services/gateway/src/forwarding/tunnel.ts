import type { Duplex } from 'node:stream';

/** Answers 101 and joins the two sockets. Calls back with the bytes sent to the caller once either closes. */
export function tunnel(
  caller: Duplex,
  upstream: Duplex,
  headers: readonly string[],
  closed: (bytes: number) => void,
): void {
  const lines = headers.map((text, at) => (at % 2 === 0 ? `${text}: ` : `${text}\r\n`)).join('');
  caller.write(
    `HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n${lines}\r\n`,
    'latin1',
  );
  let bytes = 0;
  upstream.on('data', (chunk: Buffer) => (bytes += chunk.length));
  upstream.on('error', () => caller.destroy());
  upstream.once('close', () => caller.end(() => caller.destroy()));
  caller.once('close', () => {
    upstream.end(() => upstream.destroy());
    closed(bytes);
  });
  caller.pipe(upstream).pipe(caller);
}
