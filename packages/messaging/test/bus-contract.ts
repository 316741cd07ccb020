import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from '@jest/globals';

/** What every bus must do. */
export function describeBusContract(bus) {
  const subscriptions = [];
  afterAll(async () => {
    await Promise.all(subscriptions.map((subscription) => subscription.stop()));
    await bus.close();
  });

  function collect(topic, count, { group = randomUUID(), before = () => {} } = {}) {
    const values = [];
    let subscription;
    const all = new Promise((resolve) => {
      subscription = bus.subscribe(group, [topic], async (_topic, messages) => {
        before();
        values.push(...messages.map((message) => message.value));
        if (values.length >= count) resolve(values);
      });
    });
    subscriptions.push(subscription);
    return { all, subscription };
  }

  // As the relay does: messages stay with the publisher until the bus takes them.
  async function publish(topic, values) {
    const messages = values.map((value) => ({ topic, key: 'one key', value }));
    for (let tries = 1; ; tries += 1) {
      try {
        return await bus.publish(messages);
      } catch (error) {
        if (tries === 5) throw error;
      }
    }
  }

  test("every group gets a key's messages in order, and only its own topic", async () => {
    const values = Array.from({ length: 50 }, (_, index) => `消息 ${index}`);
    const groups = [collect('api.changed', 50), collect('api.changed', 50)];
    await publish('audit.recorded', ['another topic']);
    await publish('api.changed', values);
    expect(await Promise.all(groups.map(({ all }) => all))).toEqual([values, values]);
  });

  test('the largest article, which escaping takes past 1 MiB, gets through', async () => {
    const value = JSON.stringify(JSON.stringify('"'.repeat(270_000)));
    const { all } = collect('article.changed', 1);
    await publish('article.changed', [value]);
    expect((await all).map((arrived) => [arrived.length, arrived === value])).toEqual([[1_080_006, true]]);
  });

  test('messages whose handler failed come again', async () => {
    let calls = 0;
    const before = () => {
      if ((calls += 1) === 1) throw new Error('a passing fault');
    };
    const { all } = collect('access.changed', 1, { before });
    await publish('access.changed', ['kept']);
    expect([await all, calls]).toEqual([['kept'], 2]);
  });

  test('a group that restarts goes on from where it stopped', async () => {
    const group = randomUUID();
    const first = collect('account.changed', 1, { group });
    await publish('account.changed', ['first']);
    await first.all;
    await first.subscription.stop();
    const second = collect('account.changed', 1, { group });
    await publish('account.changed', ['second']);
    expect(await second.all).toEqual(['second']);
  });
}
