import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, type Dispatcher } from 'undici';
import { createAccount, type Abuse, type SyntheticAccount, type World } from './world.ts';

// The abuser has an address of its own, as it would on a network.
const localAddress = '127.0.0.2';
const tenMegabytes = 10_000_000;

function open({ url }: World): Socket {
  return connect({ host: '127.0.0.1', port: Number(new URL(url).port), localAddress }).on('error', () => {});
}

/** Repeats a request on each connection until the signal aborts. Tells how the answers went. */
async function repeat(
  { url: origin }: World,
  signal: AbortSignal,
  connections: number,
  request: Omit<Dispatcher.RequestOptions, 'origin'>,
): Promise<string> {
  const agent = new Agent({ localAddress });
  const counts = new Map<number | string, number>();
  signal.addEventListener('abort', () => void agent.destroy());

  async function keepSending(): Promise<void> {
    while (!signal.aborted) {
      const outcome = await agent.request({ origin, ...request }).then(
        ({ statusCode, body }) => body.dump().then(() => statusCode),
        () => 'cut',
      );
      if (!signal.aborted) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    }
  }

  await Promise.all(Array.from({ length: connections }, keepSending));
  return [...counts].map(([outcome, count]) => `${count} × ${outcome}`).join(', ') || 'no answer';
}

/** Writes the bytes on each connection, reads nothing, and hangs up when the signal aborts. */
async function hold(
  world: World,
  signal: AbortSignal,
  connections: number,
  parts: Buffer[],
): Promise<string> {
  const sockets: Socket[] = [];
  // Ten milliseconds apart. Loopback would take 1.5 GB at once, which no network does.
  while (sockets.length < connections && !signal.aborted) {
    const socket = open(world).pause();
    for (const part of parts) socket.write(part);
    sockets.push(socket);
    await sleep(10);
  }
  if (!signal.aborted) await once(signal, 'abort');
  const held = sockets.filter((socket) => !socket.destroyed).length;
  for (const socket of sockets) socket.destroy();
  return `${held} of ${connections} connections still open`;
}

function headOf(line: string, key: string, length = 0): Buffer {
  return Buffer.from(
    `${line} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${key}\r\nContent-Length: ${length}\r\n\r\n`,
  );
}

function post(
  path: string,
  key: string,
  body: string,
  type = 'application/json',
): Omit<Dispatcher.RequestOptions, 'origin'> {
  return {
    method: 'POST',
    path,
    headers: { authorization: `Bearer ${key}`, 'content-type': type },
    body: Buffer.from(body),
  };
}

async function createTeamMember(world: World): Promise<SyntheticAccount> {
  const account = await createAccount(world);
  await world.admin.createTeam({ body: { name: account.email, memberIds: [account.id] } });
  return account;
}

const zeros = (bytes: number): string => `[${'0,'.repeat(bytes / 2 - 1)}0]`;

export const requestAbuses: Abuse[] = [
  {
    name: '100,000 pipelined requests, again and again',
    async prepare(world) {
      const requests = Buffer.from('GET /apis/none HTTP/1.1\r\nHost: x\r\n\r\n'.repeat(100_000));
      return async (signal) => {
        let floods = 0;
        for (; !signal.aborted; floods += 1) {
          const socket = open(world).end(requests).resume();
          signal.onabort = () => socket.destroy();
          await new Promise((resolve) => socket.once('close', resolve));
        }
        return `${floods} connections, one after another`;
      };
    },
  },
  ...[createAccount, createTeamMember].map((create, index): Abuse => ({
    name: `10 MB of zeros to POST /apis, by ${index === 0 ? 'any account' : 'a team member'}`,
    async prepare(world) {
      const request = post('/api/v1/apis', (await create(world)).key, `{"openapi":${zeros(tenMegabytes)}}`);
      return (signal) => repeat(world, signal, 1, request);
    },
  })),
  {
    name: '16,000 wrong values in a body',
    async prepare(world) {
      const request = post('/api/v1/keys', (await createAccount(world)).key, `{"scopes":${zeros(32_000)}}`);
      return (signal) => repeat(world, signal, 4, request);
    },
  },
  {
    name: '150 unfinished uploads of 10 MB',
    async prepare(world) {
      const head = headOf('POST /api/v1/apis', (await createTeamMember(world)).key, tenMegabytes);
      return (signal) => hold(world, signal, 150, [head, Buffer.alloc(tenMegabytes - 1, ' ')]);
    },
  },
  {
    name: '150 unread answers of 5 MB',
    async prepare(world) {
      const openapi = {
        openapi: '3.1.0',
        info: { title: 'Synthetic', description: 'x'.repeat(5_000_000) },
        paths: {},
      };
      const { id } = await world.admin.createApi({
        body: {
          slug: `large-${randomUUID()}`,
          name: 'Synthetic',
          access: 'key',
          upstreams: { production: world.url },
          openapi,
        },
      });
      const head = headOf(`GET /api/v1/apis/${id}`, (await createAccount(world)).key);
      return (signal) => hold(world, signal, 150, [head]);
    },
  },
  {
    name: 'throttled sign-ins on 3,000 connections',
    async prepare(world) {
      const guess = JSON.stringify({
        email: (await createAccount(world)).email,
        password: 'a wrong password',
      });
      const stop = new AbortController();
      const flood = repeat(world, stop.signal, 3000, post('/api/v1/auth/sign-in', '', guess));
      // By then it is connected, and has used up its ten guesses.
      await sleep(3000);
      return (signal) =>
        once(signal, 'abort')
          .then(() => stop.abort())
          .then(() => flood);
    },
  },
  {
    name: 'a CSV row of 20 MB of commas',
    async prepare(world) {
      const csv = `repo,date,stars\n${','.repeat(2 * tenMegabytes)}\n`;
      return (signal) =>
        repeat(world, signal, 1, post('/api/v1/radar/imports', world.adminKey, csv, 'text/csv'));
    },
  },
];
