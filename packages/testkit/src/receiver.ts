import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from '@sluice/service-kit';

export interface Received {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** A real HTTP server on loopback that records what it gets: a callback receiver, or a plain upstream. */
export interface Receiver {
  url: string;
  requests: Received[];
  /** Answers each request once its body is in. Replace it at any time; by default it answers 200. */
  respond: (received: Received, response: ServerResponse) => unknown;
  close(): Promise<void>;
}

export async function startReceiver(
  respond: Receiver['respond'] = (_received, response) => response.end('ok'),
): Promise<Receiver> {
  const server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    void buffer(request).then(
      (body) => {
        const received = {
          method: request.method ?? '',
          url: request.url ?? '',
          headers: request.headers,
          body,
        };
        receiver.requests.push(received);
        return receiver.respond(received, response);
      },
      () => response.destroy(),
    );
  });
  const listening = await listen(server, { host: '127.0.0.1', port: 0, setting: 'port' });
  const receiver: Receiver = { url: listening.url, requests: [], respond, close: () => listening.close(0) };
  return receiver;
}
