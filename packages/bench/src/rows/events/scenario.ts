import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '@sluice/service-kit';
import { Pool, type Dispatcher } from 'undici';
import type { RowContext, Run } from '../../harness/row.ts';

const receiverCount = 100;
/** Publishers pause while this many deliveries are owed, so a run measures the rate that can be kept up. */
const maxOwed = 4000;
const drainTimeoutMs = 60_000;
const padding = 'x'.repeat(980);

export interface SyntheticEvent {
  /** The receiver's index, or `all`. */
  to: number | 'all';
  data: { number: number; padding: string };
}

export interface Shape {
  toAll: boolean;
  eventsPerRequest: number;
  connections: number;
}

/** A system that has been told of the receivers. */
export interface Publisher {
  origin: string;
  request(events: SyntheticEvent[]): Dispatcher.RequestOptions;
}

export interface Receivers {
  urls: string[];
  onPush: (receiver: number, body: string, signed: boolean) => void;
}

/** Each on a port of its own, as separate hosts would be. */
export async function startReceivers(context: RowContext): Promise<Receivers> {
  const receivers: Receivers = { urls: [], onPush() {} };
  for (let index = 0; index < receiverCount; index += 1) {
    const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
      let body = '';
      request.on('data', (chunk: Buffer) => (body += chunk.toString('latin1')));
      request.on('end', () => {
        const { headers } = request;
        receivers.onPush(index, body, 'webhook-signature' in headers || 'svix-signature' in headers);
        response.writeHead(204).end();
      });
    });
    const listening = await listen(server, { host: '127.0.0.1', port: 0, setting: 'port' });
    context.defer(() => listening.close(0));
    receivers.urls.push(listening.url);
  }
  return receivers;
}

/** Publishes for about this long, then waits until every delivery has come, once, whole and signed. */
export async function publishAndReceive(
  publisher: Publisher,
  receivers: Receivers,
  shape: Shape,
  seconds: number,
): Promise<Run> {
  const pool = new Pool(publisher.origin, { connections: shape.connections });
  const progress = new EventTarget();
  /** When it was published, by event number and receiver. */
  const owed = new Map<number, number>();
  const latenciesMs: number[] = [];
  const startedMs = performance.now();
  let published = 0;
  let wrong = 0;

  receivers.onPush = (receiver, body, signed) => {
    const key = Number(/"number": ?(\d+)/.exec(body)?.[1]) * receiverCount + receiver;
    const publishedMs = owed.get(key);
    if (publishedMs === undefined || !signed || !body.includes(padding)) return void (wrong += 1);
    latenciesMs.push(performance.now() - publishedMs);
    owed.delete(key);
    if (owed.size === 0) progress.dispatchEvent(new Event('drained'));
  };

  function nextEvent(): SyntheticEvent {
    const number = published++;
    const to = shape.toAll ? 'all' : number % receiverCount;
    const nowMs = performance.now();
    for (const receiver of to === 'all' ? receivers.urls.keys() : [to])
      owed.set(number * receiverCount + receiver, nowMs);
    return { to, data: { number, padding } };
  }

  async function keepPublishing(): Promise<void> {
    while (performance.now() < startedMs + seconds * 1000) {
      if (owed.size >= maxOwed) {
        await sleep(5);
        continue;
      }
      const events = Array.from({ length: shape.eventsPerRequest }, nextEvent);
      const { statusCode, body } = await pool.request(publisher.request(events));
      const text = await body.text();
      if (statusCode >= 300)
        throw new Error(`${publisher.origin} answered ${statusCode}: ${text.slice(0, 300)}`);
    }
  }

  try {
    await Promise.all(Array.from({ length: shape.connections }, keepPublishing));
    if (owed.size > 0)
      await once(progress, 'drained', { signal: AbortSignal.timeout(drainTimeoutMs) }).catch(() => {});
    if (owed.size + wrong > 0)
      throw new Error(`${owed.size} deliveries were lost, and ${wrong} wrong or repeated`);
    return { operations: latenciesMs.length, seconds: (performance.now() - startedMs) / 1000, latenciesMs };
  } finally {
    await pool.destroy();
  }
}
