import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { deliveryDispatcher } from '@sluice/delivery-dispatcher';
import { gateway } from '@sluice/gateway';
import type { ServiceDefinition } from '@sluice/service-host';
import type { Environment } from '@sluice/service-kit';
import {
  createTestClock,
  createTestPlatform,
  eventually,
  startReceiver,
  type Receiver,
  type TestPlatform,
  type TestProcess,
} from '@sluice/testkit';
import { createUser, type TestUser } from '../../../test/callers.ts';

export const allowLoopback = { SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.1/32' };

export function answerWith(status: number, headers = {}, body = ''): Receiver['respond'] {
  return (_received, response) => response.writeHead(status, headers).end(body);
}

/** One subscription with a receiver of its own. */
export function subscriberOf(user: TestUser, receiver: Receiver, created: any) {
  const path = `/api/v1/subscriptions/${created.id}`;
  const bodies = (): any[] => receiver.requests.map(({ body }) => JSON.parse(body.toString()));
  const read = async () => (await user.agent.get(path).expect(200)).body;
  return {
    user,
    receiver,
    created,
    path,
    bodies,
    read,
    patch: async (changes: object) => (await user.agent.patch(path).send(changes).expect(200)).body,
    delivery: async (eventId: string) =>
      (await user.agent.get(`${path}/deliveries/${eventId}`).expect(200)).body,
    /** Waits until the subscription reads like this. */
    reaches: (expected: Record<string, unknown>) =>
      eventually(async () => {
        const current = await read();
        expect(current).toMatchObject(expected);
        return current;
      }),
    /** Waits until the receiver has had exactly this many requests. */
    async receives(count: number) {
      await eventually(() => expect(receiver.requests.length).toBe(count));
      return bodies();
    },
  };
}

export type Subscriber = ReturnType<typeof subscriberOf>;

/** Publishes one event for each value of `data`, to the user's own account. Gives their event ids. */
export async function publish(user: TestUser, data: unknown[], type = 'order.paid'): Promise<string[]> {
  const events = data.map((one) => ({ type, audience: { accountId: user.account.id }, data: one }));
  const { body } = await user.agent.post('/api/v1/events').send({ events }).expect(202);
  return body.events.map(({ eventId }: any) => eventId);
}

export const range = (length: number, from = 0) => Array.from({ length }, (_value, index) => from + index);

interface WorldOptions {
  services?: ServiceDefinition[];
  env?: () => Environment;
  start?: string;
}

/** Starts the services once for a test file, on a clock that stands still. Subscriptions last for one test. */
export function usePushWorld({ services = [gateway, deliveryDispatcher], env, start }: WorldOptions = {}) {
  const made: Subscriber[] = [];
  const world = {
    clock: createTestClock(start ?? new Date().toISOString()),
    platform: undefined as unknown as TestPlatform,
    app: undefined as unknown as TestProcess,
    /** By default a new account's subscription to `order.*`. */
    async subscribe(fields: Record<string, unknown> = {}, respond?: Receiver['respond'], owner?: TestUser) {
      const user = owner ?? (await createUser(world.app));
      const receiver = await startReceiver(respond);
      const kind = 'scopes' in fields ? {} : { eventTypes: ['order.*'] };
      const { body } = await user.agent
        .post('/api/v1/subscriptions')
        .send({ name: 'test', callbackUrl: `${receiver.url}/hook`, ...kind, ...fields })
        .expect(201);
      const subscriber = subscriberOf(user, receiver, body);
      made.push(subscriber);
      return subscriber;
    },
  };
  beforeAll(async () => {
    world.platform = await createTestPlatform({ clock: world.clock, env: { ...allowLoopback, ...env?.() } });
    world.app = await world.platform.start(services);
  }, 120_000);
  afterEach(async () => {
    for (const { user, path, receiver } of made.splice(0)) {
      await user.agent.delete(path);
      await receiver.close();
    }
  });
  afterAll(() => world.platform.stop());
  return world;
}
