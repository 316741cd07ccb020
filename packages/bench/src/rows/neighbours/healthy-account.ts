// A program of its own, so that the abuser's work does not show in its timings.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { z } from 'zod';
import type { Latencies } from '../../harness/isolation.ts';
import { serveProgram } from '../../harness/program.ts';

const orderSchema = z.object({
  url: z.string(),
  accountId: z.string(),
  key: z.string(),
  email: z.string(),
  password: z.string(),
  seconds: z.number(),
});
const pushSchema = z.object({ data: z.object({ number: z.number() }) });

const agent = new Agent();
const pushes = new EventEmitter().setMaxListeners(0);
const padding = 'x'.repeat(20_000);
let published = 0;

async function timeJobs(order: z.infer<typeof orderSchema>): Promise<Latencies> {
  const { url: origin, accountId, key, email, password, seconds } = order;
  const latencies: Latencies = { call: [], read: [], 'sign-in': [], publish: [], push: [] };

  async function timed(job: string, work: () => Promise<unknown>): Promise<void> {
    const startedMs = performance.now();
    await work();
    latencies[job]?.push(performance.now() - startedMs);
  }

  async function send(path: string, sent?: object): Promise<void> {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const method = sent ? 'POST' : 'GET';
    const { statusCode, body } = await agent.request({
      origin,
      path,
      method,
      headers,
      body: JSON.stringify(sent),
    });
    const text = await body.text();
    if (statusCode >= 300) throw new Error(`${path} answered ${statusCode}: ${text.slice(0, 300)}`);
  }

  async function publishAndReceive(): Promise<unknown> {
    const data = { number: (published += 1), padding };
    const events = [{ type: 'healthy.event', audience: { accountId }, data }];
    const received = once(pushes, String(data.number), { signal: AbortSignal.timeout(60_000) });
    return Promise.all([received, timed('publish', () => send('/api/v1/events', { events }))]);
  }

  // A sample starts on time even if the last has not ended, or a stall would count as one slow sample.
  async function every(intervalMs: number, job: string, work: () => Promise<unknown>): Promise<unknown> {
    const startedMs = performance.now();
    const samples: Promise<void>[] = [];
    for (let dueMs = 0; dueMs < seconds * 1000; dueMs += intervalMs) {
      await sleep(Math.max(0, startedMs + dueMs - performance.now()));
      samples.push(timed(job, work));
      samples.at(-1)?.catch(() => {});
    }
    return Promise.all(samples);
  }

  await Promise.all([
    every(10, 'call', () => send('/apis/healthy/today')),
    every(50, 'read', () => send('/api/v1/apis?limit=1')),
    every(1000, 'sign-in', () => send('/api/v1/auth/sign-in', { email, password })),
    every(50, 'push', publishAndReceive),
  ]);
  return latencies;
}

// It is also the account's upstream and its receiver.
await serveProgram(
  createServer((request, response) => {
    async function answer(): Promise<string> {
      if (request.url === '/time')
        return JSON.stringify(await timeJobs(orderSchema.parse(await json(request))));
      if (request.url === '/hook') pushes.emit(String(pushSchema.parse(await json(request)).data.number));
      return '{}';
    }
    answer().then(
      (text) => response.end(text),
      (error: unknown) => response.writeHead(500).end(String(error)),
    );
  }),
);
