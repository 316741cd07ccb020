import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { describe, expect, test } from '@jest/globals';
import { deliveryDisabled } from '@sluice/contracts/events';
import { eventually, type Receiver } from '@sluice/testkit';
import { adminAgent } from '../../test/callers.ts';
import { answerWith, publish, range, usePushWorld, type Subscriber } from './test/push-world.ts';

const world = usePushWorld({ start: '2027-03-01T04:00:00Z' });
const { clock } = world;

const refuses =
  (bad: unknown): Receiver['respond'] =>
  (received, response) =>
    response.writeHead(JSON.parse(received.body.toString()).data === bad ? 400 : 200).end();

const query = (text: string, values?: unknown[]) =>
  world.app.database('delivery-dispatcher').query(text, values);
const triedCount = async () =>
  (await query('SELECT FROM queue JOIN subscriptions USING (endpoint_id) WHERE attempts > 0')).length;

async function afterAttempt(subscriber: Subscriber, eventId: string, attempt: number) {
  return eventually(async () => {
    const delivery = await subscriber.delivery(eventId);
    expect(delivery.attempt).toBe(attempt);
    return delivery;
  });
}

/** Moves the clock to each retry in turn, up to this attempt. */
async function retryUntil(subscriber: Subscriber, eventId: string, last: number) {
  for (let attempt = 1; attempt < last; attempt += 1)
    clock.set((await afterAttempt(subscriber, eventId, attempt)).nextAttemptAt);
  return afterAttempt(subscriber, eventId, last);
}

async function firstAttempt(respond: Receiver['respond']) {
  const subscriber = await world.subscribe({}, respond);
  const [eventId] = await publish(subscriber.user, [1]);
  return { subscriber, eventId, done: () => afterAttempt(subscriber, eventId, 1) };
}

describe('retries and the breaker', () => {
  test('waits 1 s, 5 s, 30 s, 5 min and then 30 min, and gives up after the eighth attempt', async () => {
    const startMs = clock.nowMs();
    const { subscriber, eventId } = await firstAttempt(answerWith(500, {}, 'broken'));
    const delivery = await retryUntil(subscriber, eventId, 8);

    const seconds = [0, 1, 6, 36, 336, 2136, 3936, 5736];
    expect(delivery).toMatchObject({
      status: 'failed',
      httpStatus: 500,
      error: 'HTTP 500',
      nextAttemptAt: null,
    });
    expect(delivery.attempts.map((one: any) => (Date.parse(one.startedAt) - startMs) / 1000)).toEqual(
      seconds,
    );
    const { requests } = subscriber.receiver;
    expect(requests.map(({ headers }) => Number(headers['x-webhook-timestamp']) - startMs / 1000)).toEqual(
      seconds,
    );
    expect(
      new Set(requests.map(({ headers, body }) => `${String(headers['x-webhook-id'])} ${body.toString()}`)),
    ).toEqual(new Set([`${eventId} ${delivery.body}`]));
    await subscriber.reaches({ consecutiveFailures: 8, lastError: 'HTTP 500', backlog: 0, enabled: true });

    subscriber.receiver.respond = answerWith(204);
    const recover = (since: number) =>
      subscriber.user.agent.post(`${subscriber.path}/recover`).send({ since: new Date(since).toISOString() });
    expect((await recover(clock.nowMs() + 1)).body.requeued).toBe(0);
    expect((await recover(startMs)).body.requeued).toBe(1);
    await subscriber.reaches({
      consecutiveFailures: 0,
      lastError: null,
      deliveries: [{ status: 'delivered' }],
    });
    expect((await subscriber.delivery(eventId)).attempts).toHaveLength(9);
  });

  test('the twentieth strike disables and tells the owner; the queue stays, and re-enabling resumes at once', async () => {
    const subscriber = await world.subscribe({}, answerWith(503));
    await publish(subscriber.user, range(40));
    await subscriber.receives(9);
    await eventually(async () => expect(await triedCount()).toBe(9));
    for (let strikes = 1; strikes < 20; strikes += 1) {
      await subscriber.reaches({ consecutiveFailures: strikes, enabled: true });
      clock.advance(1_800_000);
    }
    await subscriber.reaches({
      consecutiveFailures: 20,
      enabled: false,
      disabledReason: 'too_many_failures',
    });
    await eventually(() =>
      expect(
        world.platform
          .published(deliveryDisabled)
          .map(({ data }) => data)
          .filter(({ subscriptionId }) => subscriptionId === subscriber.created.id),
      ).toEqual([
        {
          subscriptionId: subscriber.created.id,
          accountId: subscriber.user.account.id,
          name: 'test',
          reason: 'too_many_failures',
        },
      ]),
    );
    const admin = adminAgent(world.app);
    expect((await admin.get('/api/v1/pushes/overview')).body).toEqual({
      subscriptions: 1,
      failing: 1,
      disabled: 1,
      backlog: 40,
    });
    expect((await admin.get('/api/v1/subscriptions?view=all&failing=true')).body.subscriptions).toMatchObject(
      [{ id: subscriber.created.id, accountName: subscriber.user.account.name }],
    );

    await publish(subscriber.user, [40]);
    await subscriber.reaches({ backlog: 41 });
    // Eight were in flight at the first strike, one probed at once, and each later strike was one probe.
    expect(subscriber.receiver.requests.splice(0)).toHaveLength(8 + 1 + 19);
    subscriber.receiver.respond = answerWith(200);
    expect(await subscriber.patch({ enabled: true })).toMatchObject({
      consecutiveFailures: 0,
      disabledReason: null,
    });
    expect(new Set((await subscriber.receives(41)).map(({ data }) => data))).toEqual(new Set(range(41)));
  });

  test('a receiver that is down for a minute with 10,000 events queued is not hammered, and gets them all', async () => {
    const subscriber = await world.subscribe({}, answerWith(503));
    for (const from of range(10)) await publish(subscriber.user, range(1000, from * 1000));
    for (const [probes, waitSeconds] of [1, 5, 8, 8, 8, 8, 8, 8, 6].entries()) {
      await eventually(async () => expect(await triedCount()).toBe(9 + probes));
      clock.advance(waitSeconds * 1000);
    }
    await subscriber.reaches({ enabled: true, consecutiveFailures: 4, backlog: 10_000 });
    expect(subscriber.bodies().at(-1).data).toBeGreaterThan(9990);
    expect(subscriber.receiver.requests.splice(0)).toHaveLength(17);

    subscriber.receiver.respond = answerWith(200);
    clock.advance(2000);
    await eventually(async () => expect((await subscriber.read()).backlog).toBe(0), 100_000);
    expect(
      subscriber
        .bodies()
        .map(({ data }) => data)
        .sort((a, b) => a - b),
    ).toEqual(range(10_000));
  }, 120_000);

  test('an event that is always refused holds back neither its neighbours nor later events', async () => {
    const subscriber = await world.subscribe({}, refuses(0));
    const [refused] = await publish(subscriber.user, range(30));
    await subscriber.reaches({ backlog: 1 });
    await retryUntil(subscriber, refused, 6);
    await publish(subscriber.user, range(30, 30));
    const delivered = (await subscriber.receives(59 + 6))
      .map(({ data }) => data)
      .filter((data) => data !== 0);
    expect(new Set(delivered)).toEqual(new Set(range(59, 1)));
    await subscriber.reaches({ backlog: 1, consecutiveFailures: 0 });
  });

  test('in an ordered subscription it holds back the rest until it has failed', async () => {
    const subscriber = await world.subscribe({ ordered: true }, refuses(1));
    const [, refused] = await publish(subscriber.user, range(4));
    await retryUntil(subscriber, refused, 8);
    clock.advance(1_800_000);
    expect((await subscriber.receives(11)).map(({ data }) => data)).toEqual([
      0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3,
    ]);
  });
});

describe('faults of our own', () => {
  test('a signing key that cannot be opened costs neither a strike nor an attempt', async () => {
    const subscriber = await world.subscribe({ ordered: true });
    await query("UPDATE endpoints SET sealed_signing_key = 'v1.broken' WHERE url = $1", [
      subscriber.created.callbackUrl,
    ]);
    const [eventId] = await publish(subscriber.user, [0, 1]);
    await eventually(async () =>
      expect(
        await query(
          'SELECT attempts FROM queue JOIN messages ON id = message_id WHERE event_id = $1 AND retry_at IS NOT NULL',
          [eventId],
        ),
      ).toEqual([{ attempts: 0 }]),
    );

    expect(await subscriber.patch({ apiKeyId: subscriber.user.key.id })).toMatchObject({
      consecutiveFailures: 0,
      lastError: null,
    });
    clock.advance(1000);
    expect((await subscriber.receives(2)).map(({ data }) => data)).toEqual([0, 1]);
  });

  test('losing the database connection during a send loses and repeats nothing', async () => {
    const subscriber = await world.subscribe({ ordered: true });
    await subscriber.patch({ enabled: false });
    await publish(subscriber.user, range(300));
    let cut: Promise<unknown> | undefined;
    subscriber.receiver.respond = (_received, response) => {
      if (subscriber.receiver.requests.length !== 20) return response.end();
      cut = world.app.database('delivery-dispatcher').transaction(async (sql) => {
        await sql.query('SELECT FROM endpoints FOR UPDATE');
        response.end();
        const endBlocked =
          "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        await eventually(async () => expect(await query(endBlocked)).not.toEqual([]));
      });
      return cut;
    };
    await subscriber.patch({ enabled: true });
    await subscriber.reaches({ backlog: 0, consecutiveFailures: 0 });
    await cut;
    expect(subscriber.bodies().map(({ data }) => data)).toEqual(range(300));
  });
});

describe('receivers that misbehave', () => {
  test.each<[string, Receiver['respond']]>([
    [
      '103 Early Hints',
      (_received, response) => response.writeEarlyHints({ link: '</a>; rel=preload' }, () => response.end()),
    ],
    ['100 Continue', (_received, response) => response.writeContinue(() => response.end())],
    ['20 kB of headers', answerWith(200, { 'x-padding': 'x'.repeat(20_000) })],
  ])('a 200 with %s is one success', async (_name, respond) => {
    const { subscriber, done } = await firstAttempt(respond);
    expect(await done()).toMatchObject({ status: 'delivered', httpStatus: 200 });
    expect(subscriber.receiver.requests).toHaveLength(1);
  });

  test('a redirect is a failure and is not followed', async () => {
    const { subscriber, done } = await firstAttempt(answerWith(307, { location: '/elsewhere' }));
    expect(await done()).toMatchObject({
      status: 'pending',
      httpStatus: 307,
      error: 'HTTP 307: redirects are not followed',
    });
    expect(subscriber.receiver.requests.map(({ url }) => url)).toEqual(['/hook']);
  });

  test.each([
    ['hangs', () => {}],
    [
      'trickles its headers',
      (_received: unknown, response: ServerResponse) => response.socket?.write('HTTP/1.1 200 OK\r\nx-'),
    ],
  ])('one that %s is cut off after 10 seconds', async (_name, respond) => {
    const { subscriber, done } = await firstAttempt(respond);
    await subscriber.receives(1);
    clock.advance(9999);
    expect((await subscriber.read()).deliveries).toMatchObject([{ attempt: 0 }]);
    clock.advance(1);
    expect(await done()).toMatchObject({
      status: 'pending',
      httpStatus: null,
      error: 'no answer within 10 seconds',
    });
  });

  test('a 200 whose body trickles is one success', async () => {
    let written = false;
    const { subscriber, done } = await firstAttempt((_received, response) =>
      response.write('o', () => (written = true)),
    );
    await eventually(() => expect(written).toBe(true));
    await subscriber.read();
    clock.advance(10_000);
    expect(await done()).toMatchObject({ status: 'delivered', attempts: [{ response: 'o' }] });
  });

  test('a 200 without end is one success, of which 4 kB is kept', async () => {
    let closed = false;
    const { done } = await firstAttempt((_received, response) => {
      const write = () => response.write('x'.repeat(65_536));
      response.on('drain', write).on('close', () => (closed = true));
      write();
    });
    expect(await done()).toMatchObject({ status: 'delivered', attempts: [{ response: 'x'.repeat(4000) }] });
    await eventually(() => expect(closed).toBe(true));
  });

  test.each([
    [200, 'delivered'],
    [500, 'pending'],
  ])('NUL and binary bytes in a %d are cleaned', async (httpStatus, status) => {
    const bytes = Buffer.concat([Buffer.from('a\0\u001b好'), Buffer.from([0xff, 0])]);
    const { done } = await firstAttempt((_received, response) => response.writeHead(httpStatus).end(bytes));
    expect(await done()).toMatchObject({ status, httpStatus, attempts: [{ response: 'a好?' }] });
  });

  test.each([
    ['seconds', () => '120', 120],
    ['a date', () => new Date(clock.nowMs() + 90_000).toUTCString(), 90],
    ['more than an hour', () => '9'.repeat(400), 3600],
    ['a past date', () => new Date(0).toUTCString(), 1],
    ['zero', () => '0', 1],
    ['rubbish', () => 'soon 2099', 1],
  ])('Retry-After as %s', async (_name, header, seconds) => {
    const { done } = await firstAttempt(answerWith(429, { 'retry-after': header() }));
    expect((Date.parse((await done()).nextAttemptAt) - clock.nowMs()) / 1000).toBe(seconds);
  });

  test('Retry-After holds back new events too, for 8 seconds at most', async () => {
    const { subscriber, done } = await firstAttempt(answerWith(429, { 'retry-after': '120' }));
    await done();
    subscriber.receiver.respond = answerWith(200);
    const [later] = await publish(subscriber.user, [2]);
    await subscriber.patch({ name: 'makes the sender look' });
    clock.advance(8000);
    expect((await afterAttempt(subscriber, later, 1)).attempts[0].startedAt).toBe(clock.now().toISOString());
  });

  test.each(['destroy', 'resetAndDestroy'] as const)(
    'a kept-alive connection found dead (%s) costs nothing',
    async (end) => {
      const used = new WeakSet<Socket>();
      let cut = 0;
      const subscriber = await world.subscribe({ ordered: true }, (_received, response) => {
        const socket = response.socket as Socket;
        if (!used.has(socket)) return used.add(socket) && response.end();
        cut += 1;
        return socket[end]();
      });
      for (const data of range(4))
        await afterAttempt(subscriber, (await publish(subscriber.user, [data]))[0], 1);
      expect(cut).toBeGreaterThan(0);
      await subscriber.reaches({ consecutiveFailures: 0, backlog: 0, lastError: null });
    },
  );

  test('a new connection that is cut is a failure, and is sent once', async () => {
    const { subscriber, done } = await firstAttempt((_received, response) => response.destroy());
    expect(await done()).toMatchObject({ status: 'pending', error: 'other side closed' });
    expect(subscriber.receiver.requests).toHaveLength(1);
  });

  test('a healthy subscriber is served while fifty hanging ones are still held', async () => {
    let open = 0;
    const hang: Receiver['respond'] = (_received, response) => {
      open += 1;
      response.on('close', () => (open -= 1));
    };
    const { user } = await world.subscribe({}, hang);
    for (const _ of range(49)) await world.subscribe({}, hang, user);
    await publish(user, range(200));
    await eventually(() => expect(open).toBe(50 * 8));

    const healthy = await world.subscribe();
    await publish(healthy.user, range(100));
    await healthy.receives(100);
    expect(open).toBe(50 * 8);
  });
});
