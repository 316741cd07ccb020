import type { ServerResponse } from 'node:http';
import { describe, expect, test } from '@jest/globals';
import { callbackRequested, deliveryDisabled } from '@sluice/contracts/events';
import { eventually, type Receiver } from '@sluice/testkit';
import { useDispatcher } from './test/dispatcher-world.ts';

const world = useDispatcher();
const { account, blocked, holding, query } = world;

const hang: Receiver['respond'] = () => {};
const range = (length: number) => Array.from({ length }, (_value, index) => index);
const lockEndpoint = (id: number) => `SELECT FROM endpoints WHERE id = ${id} FOR NO KEY UPDATE`;

/** Gives the endpoint this many messages, with a row in `table` for each. */
function fill(endpointId: number, count: number, table: string, values: string) {
  return query(
    `WITH made AS (
       INSERT INTO messages (event_id, event, body, created_at)
       SELECT 'evt_' || n, 'a', '{"data":' || n || '}', $3 FROM generate_series(1, $2) AS n RETURNING id
     )
     INSERT INTO ${table} SELECT $1, id, ${values} FROM made`,
    [endpointId, count, world.clock.now()],
  );
}

/** Looks without a pause, since a rest lasts milliseconds. */
async function seenResting(work: Promise<unknown>) {
  const resting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'`;
  const ended = work.then(() => 'it ended first');
  let seen: unknown[] | string = [];
  while (seen.length === 0) seen = await Promise.race([ended, query(resting)]);
  expect(seen).toEqual([{}]);
}

describe('receivers that keep their pushes waiting', () => {
  test.each<[string, Receiver['respond']]>([
    ['hang', hang],
    ['begin a 200 and do not end it', (_received, response) => response.write('o')],
  ])(
    "300 that %s, with eight 200 kB events each, leave memory for another account's event",
    async (_name, respond) => {
      const [crowd, neighbour] = [await account({ subscriptions: 300, respond }), await account()];
      for (const _ of range(2)) await crowd.publish(Array(4).fill('x'.repeat(200_000)));
      await crowd.receives(334);
      await neighbour.publish(['y'.repeat(20_000)]);
      await neighbour.receives(1);
      // Half of the 128 MiB.
      expect(crowd.receiver.requests.length).toBeLessThanOrEqual(335);
    },
  );

  test('they leave another account all the requests at once that it asked for', async () => {
    const [crowd, neighbour] = [
      await account({ subscriptions: 300, respond: hang }),
      await account({ respond: hang }),
    ];
    await crowd.publish(range(8));
    await crowd.receives(2000);
    await neighbour.publish(range(20));
    expect(await neighbour.receives(8)).toHaveLength(8);
    expect(crowd.receiver.requests).toHaveLength(2000);
  });

  test('more endpoints than a replica leases leave a lease for another account', async () => {
    // Registration callbacks have an endpoint for each URL, and no limit.
    const [crowd, neighbour] = [await account({ subscriptions: 2100, respond: hang }), await account()];
    await crowd.publish([1]);
    await crowd.receives(1024);
    await neighbour.publish([1]);
    await neighbour.receives(1);
    expect(crowd.receiver.requests).toHaveLength(1024);
  });
});

test('events that are queued while a subscription has enough to send are read with its next result', async () => {
  const held: ServerResponse[] = [];
  const [slow, neighbour] = [
    await account({ ordered: true, respond: (_received, response) => held.push(response) }),
    await account(),
  ];
  await slow.publish(range(20));
  await slow.receives(1);
  await slow.publish([20]);
  // A whole pass has gone by since.
  await neighbour.publish([1]);
  await neighbour.receives(1);
  expect(await query('SELECT id FROM endpoints WHERE has_news')).toEqual([{ id: slow.endpointId }]);
  slow.receiver.respond = (_received, response) => response.end();
  held[0].end();
  expect(await slow.receives(21)).toEqual(range(21));
});

test("a backlog that goes beside another account's pushes is sent once, and all of it is recorded", async () => {
  const [crowd, neighbour] = [await account({ subscriptions: 100 }), await account()];
  await crowd.publish(range(30));
  for (let count = 1; crowd.receiver.requests.length < 3000; count += 1) {
    await neighbour.publish([count]);
    await neighbour.receives(count);
  }
  await eventually(async () => expect(await query('SELECT FROM queue')).toEqual([]));
  const recorded = `SELECT count(*) FROM deliveries WHERE endpoint_id <> $1 AND status = 'delivered' AND attempts = 1`;
  expect(await query(recorded, [neighbour.endpointId])).toEqual([{ count: 3000 }]);
  expect(crowd.receiver.requests.length).toBe(3000);
});

describe("a backend's customers", () => {
  const toCustomer = `
    WITH customer AS (INSERT INTO customers (id, backend_id, external_id, name, created_at) VALUES ($2, $1, $2, $2, now())),
    moved AS (UPDATE endpoints SET account_id = $1, customer_id = $2 WHERE account_id = $2)
    UPDATE subscriptions SET backend_id = $1 WHERE account_id = $2`;

  async function customerOf(backend: Awaited<ReturnType<typeof account>>, options = {}) {
    const { accountId, receiver, receives } = await account(options);
    await query(toCustomer, [backend.accountId, accountId]);
    const publish = (data: unknown[]) => backend.publish(data, { audience: { externalId: accountId } });
    return { receiver, receives, publish };
  }

  test('one with 1,000 hanging receivers and a backlog leaves leases and requests for the next, and for other accounts', async () => {
    const [backend, neighbour] = [await account(), await account()];
    const crowd = await customerOf(backend, { subscriptions: 1000, respond: hang });
    const next = await customerOf(backend, { respond: hang });
    await crowd.publish(range(4));
    await crowd.receives(1000);
    const leases = 'SELECT count(*) FROM endpoints WHERE lease_owner IS NOT NULL';
    await eventually(async () => expect(await query(leases)).toEqual([{ count: 512 }]));
    await Promise.all([next.publish(range(20)), neighbour.publish([1])]);
    expect([(await next.receives(8)).length, await neighbour.receives(1)]).toEqual([8, [1]]);
    expect(await query(`${leases} AND customer_id IS NOT NULL`)).toEqual([{ count: 513 }]);
    // A quarter of the 4,000, and the first request of each lease that came after those.
    expect(crowd.receiver.requests.length).toBeLessThan(1000 + 512);
  });
});

describe('long transactions', () => {
  test("an account's publishing does not wait for another's, with ids or without", async () => {
    const [stuck, neighbour] = [await account(), await account()];
    const [publishing] = await holding(lockEndpoint(stuck.endpointId), async () => {
      const started = stuck.publish([1], { id: 'one' });
      await blocked('enqueue_messages');
      await neighbour.publish([1]);
      await neighbour.publish([2], { id: 'one' });
      await neighbour.receives(2);
      return [started];
    });
    await publishing;
    expect(await stuck.receives(1)).toEqual([1]);
  });

  test('a large publish locks no subscription while it writes, and what overtakes it disturbs no order', async () => {
    const held: ServerResponse[] = [];
    const crowd = await account({
      subscriptions: 4,
      ordered: true,
      respond: (_received, response) => held.push(response),
    });
    const neighbour = await account();
    const takeLastId = `INSERT INTO messages (id, event_id, event, created_at) OVERRIDING SYSTEM VALUE VALUES (600, '', '', now())`;
    const [publishing] = await holding(takeLastId, async () => {
      const started = crowd.publish(range(600));
      await blocked('enqueue_messages');
      await neighbour.publish(['to all'], { audience: 'all' });
      await Promise.all([neighbour.receives(1), crowd.receives(4)]);
      return [started];
    });
    await publishing;
    await eventually(async () => expect(await query('SELECT FROM endpoints WHERE has_news')).toEqual([]));
    await crowd.publish(['last']);
    crowd.receiver.respond = hang;
    for (const response of held) response.end();
    expect((await crowd.receives(8)).slice(4)).toEqual([0, 0, 0, 0]);
  });

  test('a publish of over 20,000 deliveries rests as it writes, and all of them appear at once', async () => {
    const [crowd, neighbour] = [await account({ subscriptions: 200 }), await account()];
    await query('UPDATE endpoints SET paused = true WHERE account_id = $1', [crowd.accountId]);
    const backlogs = () =>
      query('SELECT DISTINCT backlog FROM endpoints WHERE account_id = $1', [crowd.accountId]);
    const publishing = crowd.publish(range(600));
    await seenResting(publishing);
    await neighbour.publish(['to all'], { audience: 'all' });
    expect([[{ backlog: 1 }], [{ backlog: 601 }]]).toContainEqual(await backlogs());
    await publishing;
    expect(await backlogs()).toEqual([{ backlog: 601 }]);
  });

  test('a recovery locks its subscription only at its end', async () => {
    const [recovering, neighbour] = [await account(), await account()];
    const { endpointId } = recovering;
    await fill(
      endpointId,
      100,
      'deliveries (endpoint_id, message_id, finished_at, attempts, status, attempt_log)',
      // Refused, since events that met an outage would go again by themselves.
      `$3, 8, 'failed', '[{"httpStatus": 422}]'`,
    );
    const [recovery] = await holding('SELECT FROM deliveries WHERE message_id = 100 FOR UPDATE', async () => {
      const started = recovering.agent
        .post(`/api/v1/subscriptions/sub_${endpointId}/recover`)
        .send({ since: '2027-01-01T00:00:00Z' })
        .then(({ body }) => body);
      await blocked('DELETE FROM deliveries');
      await neighbour.publish(['to all'], { audience: 'all' });
      await Promise.all([neighbour.receives(1), recovering.receives(1)]);
      return [started];
    });
    expect(await recovery).toMatchObject({ requeued: 100 });
    expect(new Set(await recovering.receives(101)).size).toBe(101);
  });

  test("an account's large recoveries rest as they write, one at a time, and each appears whole", async () => {
    const { agent, endpointId, accountId } = await account({ subscriptions: 2 });
    await query('UPDATE endpoints SET paused = true');
    await fill(
      endpointId,
      20_000,
      'deliveries (endpoint_id, message_id, finished_at, attempts, status, attempt_log)',
      `$3, 8, 'failed', '[{"httpStatus": 422}]'`,
    );
    const recover = (id: number) =>
      agent
        .post(`/api/v1/subscriptions/sub_${id}/recover`)
        .send({ since: '2027-01-01T00:00:00Z' })
        .then(({ body }) => body.requeued);
    const backlog = () => query('SELECT max(backlog) FROM endpoints WHERE account_id = $1', [accountId]);
    const large = recover(endpointId);
    await seenResting(large);
    expect([[{ max: 0 }], [{ max: 20_000 }]]).toContainEqual(await backlog());
    expect(await recover(endpointId + 1)).toBe(0);
    expect(await backlog()).toEqual([{ max: 20_000 }]);
    expect(await large).toBe(20_000);
  });

  test('a locked subscription with a result to record does not hold the sender', async () => {
    const held: ServerResponse[] = [];
    const [locked, neighbour] = [
      await account({ respond: (_received, response) => held.push(response) }),
      await account(),
    ];
    await locked.publish([1]);
    await locked.receives(1);
    await holding(lockEndpoint(locked.endpointId), async () => {
      held[0].end();
      await blocked('SELECT sync_leases');
      await neighbour.publish([1]);
      await neighbour.receives(1);
    });
    await eventually(async () => expect(await query('SELECT FROM queue')).toEqual([]));
    expect(locked.receiver.requests).toHaveLength(1);
  });

  test('waits are ended, and old events failed, in steps that reach every row', async () => {
    const { agent, endpointId } = await account({ respond: hang });
    await fill(
      endpointId,
      4500,
      'queue (endpoint_id, message_id, queued_at, bytes, retry_at)',
      "$3, 10, '2030-01-01'",
    );
    const path = `/api/v1/subscriptions/sub_${endpointId}`;
    const transactionsOf = (table: string) =>
      query(`SELECT count(*) FROM ${table} GROUP BY xmin::text ORDER BY 1`);
    const steps = [{ count: 500 }, { count: 2000 }, { count: 2000 }];
    await query('UPDATE endpoints SET paused = true');
    await agent.patch(path).send({ enabled: true }).expect(200);
    expect(await transactionsOf("queue WHERE retry_at < '2028-01-01'")).toEqual(steps);

    world.clock.advance(31 * 86_400_000);
    await eventually(async () =>
      expect(await transactionsOf("deliveries WHERE status = 'failed'")).toEqual(steps),
    );
    await eventually(async () => expect(await query('SELECT FROM outbox')).toEqual([]));
    expect(world.platform.published(deliveryDisabled)).toHaveLength(1);
  });
});

describe('deadlocks', () => {
  test('a callback holds no endpoint while it waits for the lock of repeat keys', async () => {
    const { receiver, receives } = await account();
    const request = () =>
      world.platform.publish(callbackRequested, {
        accountId: 'acc',
        callbackUrl: receiver.url,
        sealedCallbackSecret: world.platform.secrets.seal('a-synthetic-callback-secret'),
        event: 'repo.registered',
        repoId: 'repo_1',
        fullName: 'a/b',
        created: true,
      });
    await request();
    const [requesting] = await holding(
      "SELECT pg_advisory_xact_lock(hashtextextended('delivery:repeat keys', 0))",
      async (sql) => {
        const started = request();
        await blocked('SELECT');
        await eventually(async () =>
          expect(await sql.query('SELECT FROM endpoints FOR UPDATE SKIP LOCKED')).toHaveLength(2),
        );
        return [started];
      },
    );
    await requesting;
    await receives(2);
  });

  test('a publish that PostgreSQL ends to break one is tried again', async () => {
    const publisher = await account({ subscriptions: 3 });
    const [publishing] = await holding(lockEndpoint(3), async (rival) => {
      await rival.query("SET LOCAL deadlock_timeout = '10min'");
      // The publisher closes the circle, so it is the one that finds it.
      const started = await holding(lockEndpoint(2), async () => {
        const published = publisher.publish([1]);
        await blocked('enqueue_messages');
        const locked = rival.query(lockEndpoint(1));
        await blocked('id = 1');
        return [published, locked];
      });
      await started[1];
      return started;
    });
    await publishing;
    expect(await publisher.receives(3)).toEqual([1, 1, 1]);
  });
});
