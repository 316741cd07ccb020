import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { useDispatcher } from '../test/dispatcher-world.ts';
import { enqueueMessages, type NewMessage } from './enqueue-messages.ts';
import { createPayloads } from './payloads.ts';

const world = useDispatcher();

let made = 0;
const message = (repeatKey: string, accountId: string): NewMessage => ({
  eventId: `evt_${(made += 1)}`,
  event: 'a',
  body: Buffer.from(JSON.stringify({ data: repeatKey })),
  audience: { accountId },
  repeatKey,
});
/** As another replica would, since one replica makes an account's publishes in turn. Nothing here retries a deadlock. */
const enqueue = (messages: NewMessage[], connection = world.database()) =>
  enqueueMessages(connection, createPayloads(world.database()), 'shop', messages, world.clock.now()).then(
    ({ receipts }) => receipts,
  );

test("a publish ends while the same publisher's other id is held, and only a repeat of that id waits", async () => {
  const held = message('held', 'nobody');
  const [repeat, forAnother] = await world
    .database()
    .transaction(async (transaction) => {
      await enqueue([held], transaction);
      expect(await enqueue([message('free', 'nobody')])).toMatchObject([{ duplicate: false }]);
      const rivals = [enqueue([message('held', 'nobody'), message('held', 'another')])];
      await world.blocked('enqueue_messages');
      return rivals;
    })
    .then(([rival]) => rival);
  expect([repeat, forAnother]).toMatchObject([
    { eventId: held.eventId, duplicate: true },
    { duplicate: false },
  ]);
});

test('concurrent publishes of the same ids, in any order and for any audience, give one push each', async () => {
  const accounts = [await world.account(), await world.account()];
  // Publishes for those without a subscription share no endpoint's lock. One for 25 subscriptions is a long write.
  const wide = await world.account({ subscriptions: 25 });
  await world.query('UPDATE endpoints SET enabled = false WHERE account_id = $1', [wide.accountId]);
  const audiences = [...accounts.map(({ accountId }) => accountId), 'nobody', wide.accountId];
  const rounds = 4;
  for (let round = 0; round < rounds; round += 1) {
    const ids = Array.from({ length: 100 }, (_, index) => `${round}-${index}`);
    const orders = fc.sample(fc.shuffledSubarray(ids, { minLength: 100 }), { seed: round, numRuns: 8 });
    const receipts = await Promise.all(
      orders.map((order, index) => enqueue(order.map((id) => message(id, audiences[(index + round) % 4])))),
    );
    expect(receipts.flat().filter(({ duplicate }) => !duplicate)).toHaveLength(400);
    expect(new Set(receipts.flat().map(({ eventId }) => eventId)).size).toBe(400);
  }
  for (const { receives } of accounts) expect(new Set(await receives(rounds * 100)).size).toBe(rounds * 100);
  expect(await world.query('SELECT count(*) FROM delivery_records')).toEqual([{ count: rounds * 100 * 27 }]);
});
