import { afterAll, expect, test } from '@jest/globals';
import { createClient } from '@sluice/client';
import { scopeSchema } from '@sluice/contracts/core';
import { openDatabase } from '@sluice/database';
import { startStack } from '@sluice/infra/stack';
import { createLogger } from '@sluice/service-kit';
import { eventually } from '@sluice/testkit';
import { suspendHolder } from '../faults/test/suspend-holder.ts';

const timeoutMs = 120_000;
const stack = await startStack({
  replicas: { gateway: 2, radar: 2, 'article-ingest': 0, 'delivery-dispatcher': 0 },
  env: { KAFKA_BROKERS: process.env.SLUICE_TEST_KAFKA_BROKERS },
});
const database = openDatabase({
  url: stack.env.DATABASE_URL,
  schema: 'radar',
  poolSize: 1,
  logger: createLogger('silent'),
});
afterAll(() => database.close().then(() => stack.stop()));

const gateways = stack.replicasOf('gateway');
const admins = stack.urls.map((baseUrl) =>
  createClient({ baseUrl, key: stack.env.SLUICE_ADMIN_KEY, retries: 0 }),
);
const outcomeOf = (call) =>
  call.then(
    () => 200,
    (error) => error.status,
  );

async function whileFrozen(service, lock: string, work, provoke?) {
  const { replica, resume } = await suspendHolder(stack, service, lock, provoke);
  await work(replica).finally(resume);
  await replica.ready();
}

test.concurrent(
  'beside a frozen gateway keys are revoked, accounts change, and a new gateway starts',
  async () => {
    const [first, second] = admins;
    const { id } = await first.createAccount({ body: { name: 'Before', email: 'frozen@sluice.test' } });
    const key = await first.createKey({ body: { name: 'Leaked', scopes: ['repos:read'] } });
    const rename = (admin, name: string) =>
      outcomeOf(admin.updateAccount({ params: { id }, body: { name } }));

    // One account may have six requests under way.
    const colleagues = await Promise.all(
      ['ann', 'bo'].map(async (name) => {
        const account = await first.createAccount({
          body: { name, email: `${name}@sluice.test`, role: 'admin' },
        });
        const { secret } = await first.createKey({
          body: { name, accountId: account.id, scopes: scopeSchema.options },
        });
        return createClient({ baseUrl: stack.urls[1], key: secret, retries: 0 });
      }),
    );

    let late = Promise.resolve(0);
    await whileFrozen(
      'gateway',
      'accounts',
      async () => {
        const order = [];
        const waiters = Array.from({ length: 12 }, (_, index) =>
          rename(colleagues[index % 2], 'After').then((status) => order.push(status)),
        );
        const waiting =
          "SELECT FROM pg_stat_activity WHERE wait_event = 'advisory' AND application_name LIKE 'sluice gateway%'";
        await eventually(async () =>
          expect((await database.query(waiting)).length).toBeGreaterThanOrEqual(8),
        );
        await second.revokeKey({ params: { id: key.id } });
        expect(order).not.toContain(200);
        await Promise.all(waiters);
        expect(new Set(order)).toEqual(new Set([200, 503]));
      },
      () => (late = rename(first, 'Late')),
    );
    expect(await late).toBe(503);
    expect(await first.getAccount({ params: { id } })).toMatchObject({ name: 'After' });

    await whileFrozen('gateway', 'counts fold', async (frozen) => {
      const other = gateways.find((replica) => replica !== frozen);
      await other.stop('SIGKILL');
      await other.start().then(() => other.ready());
      const folded = "SELECT pg_try_advisory_xact_lock(hashtextextended('gateway:fold:counts', 0)) AS free";
      await eventually(async () => expect(await database.query(folded)).toEqual([{ free: true }]));
    });
  },
  timeoutMs,
);

test.concurrent(
  'beside a frozen radar a run completes, and the outbox is relayed',
  async () => {
    const queueRun = (number: number) =>
      database.query(`
      INSERT INTO runs (id, number, trigger, created_at) VALUES ('run_${number}', ${number}, 'manual', now());
      NOTIFY radar, 'runs'`);
    const expectNone = (statement: string) =>
      eventually(async () => expect(await database.query(statement)).toEqual([]));
    const unfinished = "SELECT id FROM runs WHERE status <> 'completed'";

    await whileFrozen('radar', 'runs', async () => {
      await queueRun(1);
      await expectNone(unfinished);
    });
    await expectNone('SELECT topic FROM outbox');
    await whileFrozen('radar', 'outbox', async () => {
      await queueRun(2);
      await expectNone(unfinished);
      await expectNone('SELECT topic FROM outbox');
    });
  },
  timeoutMs,
);
