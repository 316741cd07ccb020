import { afterEach, beforeEach, expect } from '@jest/globals';
import type { Message } from '@sluice/messaging';
import type { ServiceDefinition } from '@sluice/service-host';
import {
  createTestClock,
  createTestDatabase,
  createTestPlatform,
  eventually,
  startReceiver,
  type Receiver,
  type TestPlatform,
  type TestProcess,
} from '@sluice/testkit';
import { allowLoopback } from '../../delivery/test/push-world.ts';

/** Services that can be backed up and restored, on a bus that keeps what it carried and can lose messages. */
export function useRecoveryWorld(services: ServiceDefinition[]) {
  let env: Record<string, string>;
  let carried: Message[];
  const world = {
    clock: createTestClock('2027-03-10T04:00:00Z'),
    platform: undefined as unknown as TestPlatform,
    app: undefined as unknown as TestProcess,
    receiver: undefined as unknown as Receiver,
    /** Messages of these topics expire before anyone reads them. */
    lostTopics: [] as string[],
    start: (definitions = services) => world.platform.start(definitions, env),

    async drained() {
      for (const database of world.app.databases.values())
        await eventually(async () => expect(await database.query('SELECT FROM outbox')).toEqual([]));
    },

    /** Gives the messages sent so far. */
    async restart(definitions: ServiceDefinition[]) {
      await world.drained();
      await world.app.stop();
      const sent = [...carried];
      world.app = await world.start(definitions);
      return sent;
    },

    /** Gives the function that restores the backup, which in turn gives the messages sent since. */
    async backUp() {
      await world.drained();
      await world.app.stop();
      const backup = await createTestDatabase(env['DATABASE_URL']);
      const count = carried.length;
      world.app = await world.start();
      return async (definitions = services) => {
        await world.drained();
        await world.app.stop();
        const later = carried.slice(count);
        env = { DATABASE_URL: backup };
        world.app = await world.start(definitions);
        return later;
      };
    },

    /** Has the workers make pass after pass until the check succeeds. No time goes by, so no attempt times out. */
    afterPasses: (check: () => unknown) =>
      eventually(() => {
        world.clock.advance(0);
        return check();
      }),

    async repairs(kind: string) {
      const metric = await world.app.metrics.getSingleMetric('sluice_repairs_total')?.get();
      return metric?.values.find(({ labels }) => labels['kind'] === kind)?.value;
    },
  };

  beforeEach(async () => {
    const { clock } = world;
    world.platform = await createTestPlatform({
      clock,
      env: { ...allowLoopback, SLUICE_LOG_LEVEL: 'silent' },
    });
    const { bus } = world.platform;
    const publish = bus.publish.bind(bus);
    bus.publish = (messages) => {
      carried.push(...messages);
      return publish(messages.filter(({ topic }) => !world.lostTopics.includes(topic)));
    };
    env = { DATABASE_URL: String(world.platform.env['DATABASE_URL']) };
    carried = [];
    world.lostTopics = [];
    world.receiver = await startReceiver();
    world.app = await world.start();
  });
  afterEach(() => Promise.all([world.platform.stop(), world.receiver.close()]));
  return world;
}
