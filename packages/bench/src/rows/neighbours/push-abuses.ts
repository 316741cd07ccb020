import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { NewPushSubscription } from '@sluice/contracts/public';
import { execute, openDatabase, sql, type Fragment } from '@sluice/database';
import { createLogger, listen } from '@sluice/service-kit';
import { syntheticHistory } from '../fan-out/synthetic-history.ts';
import { createAccount, type Abuse, type SyntheticAccount, type World } from './world.ts';

const type = 'crowd.event';

interface Crowd extends SyntheticAccount {
  subscriptionIds: string[];
  publish(count: number, bytes: number): Promise<unknown>;
  /** Says, once the signal aborts, how many pushes have come. */
  outcome(signal: AbortSignal): Promise<string>;
}

type Respond = (response: ServerResponse) => unknown;

const hang: Respond = () => {};
const answer: Respond = (response) => response.end();
const answerLate: Respond = (response) => setTimeout(() => response.end(), 9000).unref();

async function forEachIndex(count: number, work: (index: number) => Promise<unknown>): Promise<void> {
  const indexes = Array.from({ length: count }).keys();
  await Promise.all(
    Array.from({ length: 6 }, async () => {
      for (const index of indexes) await work(index);
    }),
  );
}

/** An account whose subscriptions share one receiver. They are deleted when the abuse is over. */
async function createCrowd(
  world: World,
  count: number,
  respond: Respond,
  contentOf: (index: number) => Partial<NewPushSubscription> = () => ({ eventTypes: [type] }),
): Promise<Crowd> {
  const account = await createAccount(world, { perMinute: 1e6, perDay: 1e9 });
  const { client, id: accountId } = account;
  let received = 0;
  const server = createServer((request, response) => {
    received += 1;
    request.resume().on('end', () => respond(response));
  });
  const listening = await listen(server, { host: '127.0.0.1', port: 0, setting: 'port' });
  const callbackUrl = listening.url;
  const subscriptionIds: string[] = [];
  world.context.defer(async () => {
    await listening.close(0);
    await forEachIndex(subscriptionIds.length, (index) =>
      client.deleteSubscription({ params: { id: subscriptionIds[index] ?? '' } }),
    );
  });
  await forEachIndex(count, async (index) => {
    const { id } = await client.createSubscription({
      body: { name: 'Synthetic', callbackUrl, ...contentOf(index) },
    });
    subscriptionIds.push(id);
  });
  return {
    ...account,
    subscriptionIds,
    publish(length, bytes) {
      const event = { type, audience: { accountId }, data: 'x'.repeat(bytes) };
      return client.publishEvents({ body: { events: Array.from({ length }, () => event) } });
    },
    async outcome(signal) {
      if (!signal.aborted) await once(signal, 'abort');
      return `${received} pushes`;
    },
  };
}

function largeEvents(receiver: string, respond: Respond): Abuse {
  return {
    name: `eight 200 kB events to 300 subscriptions that ${receiver}`,
    async prepare(world) {
      const crowd = await createCrowd(world, 300, respond);
      return async (signal) => {
        await Promise.all([crowd.publish(4, 200_000), crowd.publish(4, 200_000)]);
        return crowd.outcome(signal);
      };
    },
  };
}

// By SQL, since a receiver would need days to fail this many.
const insertFailures = (subscriptionId: string, count: number): Fragment => sql`
  WITH stored AS (
    INSERT INTO messages (event_id, event, body, created_at)
    SELECT ${subscriptionId} || number, ${type}, '{}', now() FROM generate_series(1, ${count}) AS number RETURNING id
  )
  INSERT INTO deliveries (endpoint_id, message_id, finished_at, attempts, status, attempt_log)
  SELECT endpoint_id, stored.id, now(), 8, 'failed', '[{"httpStatus": 422}]'
  FROM stored, subscriptions WHERE subscriptions.id = ${subscriptionId}`;

const largeRecovery: Abuse = {
  name: 'recovering 200,000 failed events',
  async prepare(world) {
    const crowd = await createCrowd(world, 1, answer);
    const [id = ''] = crowd.subscriptionIds;
    const logger = createLogger('error');
    const database = openDatabase({ url: world.databaseUrl, schema: 'delivery', poolSize: 1, logger });
    await execute(database, insertFailures(id, 200_000)).finally(() => database.close());
    return async (signal) => {
      const body = { since: new Date(0).toISOString() };
      const { requeued } = await crowd.client.recoverSubscription({ params: { id }, body });
      return `${requeued} queued again, ${await crowd.outcome(signal)}`;
    };
  },
};

export const pushAbuses: Abuse[] = [
  largeEvents('hang', hang),
  largeEvents('answer after 9 s', answerLate),
  {
    name: '200 different ranking subscriptions that hang',
    async prepare(world) {
      await world.admin.importHistory({ csv: syntheticHistory(1000, 1) });
      const crowd = await createCrowd(world, 200, hang, (index) => ({
        scopes: ['repos.stats', 'repos.metadata'],
        filters: { includePlatformProjects: true, includeUncurated: true, categoryCodes: [`other-${index}`] },
      }));
      return async (signal) => {
        await world.admin.startRun();
        return crowd.outcome(signal);
      };
    },
  },
  {
    name: '1,000 events to 1,000 subscriptions of its own',
    async prepare(world) {
      const crowd = await createCrowd(world, 1000, answer);
      return async (signal) => {
        await crowd.publish(1000, 100);
        return crowd.outcome(signal);
      };
    },
  },
  {
    name: 'single events to 1,000 subscriptions, again and again',
    async prepare(world) {
      const crowd = await createCrowd(world, 1000, answer);
      return async (signal) => {
        let events = 0;
        for (; !signal.aborted; events += 1) await crowd.publish(1, 100);
        return `${events} events, ${await crowd.outcome(signal)}`;
      };
    },
  },
  {
    name: 'a backlog of 200,000 for 1,000 quick subscriptions',
    async prepare(world) {
      const crowd = await createCrowd(world, 1000, answer);
      await crowd.publish(200, 100);
      return (signal) => crowd.outcome(signal);
    },
  },
  largeRecovery,
];
