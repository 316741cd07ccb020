import { Client, type Dispatcher } from 'undici';
import type { Run } from './row.ts';

export interface HttpLoad {
  origin: string;
  connections: number;
  seconds: number;
  /** Request number `index`, counted from 0 in each run. */
  request(index: number): Dispatcher.DispatchOptions;
  /** Throws if the body of a 2xx answer is wrong. Any other status fails the run by itself. */
  check?(body: Buffer, index: number): void;
}

/** Keeps one request in flight on each of a fixed number of kept-alive connections. */
export async function httpLoad(load: HttpLoad): Promise<Run> {
  const latenciesMs: number[] = [];
  const clients = Array.from({ length: load.connections }, () => new Client(load.origin));
  const startedMs = performance.now();
  const endMs = startedMs + load.seconds * 1000;
  let sent = 0;

  function send(client: Client, index: number): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let status = 0;
      client.dispatch(load.request(index), {
        onRequestStart() {},
        onResponseStart: (_controller, statusCode) => void (status = statusCode),
        onResponseData: (_controller, chunk) => void chunks.push(chunk),
        onResponseEnd() {
          const body = Buffer.concat(chunks);
          if (status < 300) resolve(body);
          else reject(new Error(`${load.origin} answered ${status}: ${body.toString().slice(0, 300)}`));
        },
        onResponseError: (_controller, error) => reject(error),
      });
    });
  }

  async function keepBusy(client: Client): Promise<void> {
    for (let nowMs = performance.now(); nowMs < endMs;) {
      const index = sent++;
      const body = await send(client, index);
      const answeredMs = performance.now();
      latenciesMs.push(answeredMs - nowMs);
      nowMs = answeredMs;
      load.check?.(body, index);
    }
  }

  try {
    await Promise.all(clients.map(keepBusy));
    return { operations: latenciesMs.length, seconds: (performance.now() - startedMs) / 1000, latenciesMs };
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}
