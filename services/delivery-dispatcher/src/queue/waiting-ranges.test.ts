import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { useDispatcher } from '../test/dispatcher-world.ts';

const world = useDispatcher();

test('a pass reads the waiting endpoints of each account that has room once, and none of any other', async () => {
  // Ids that begin with one another, and whose order depends on the collation.
  const accounts = ['A', 'a', 'a0', 'aB', 'a_', 'aa', 'b'];
  // Each has an endpoint of its own, and one of a customer. They are not due, so the sender leaves them alone.
  await world.query(
    `WITH made AS (
       INSERT INTO customers (id, backend_id, external_id, name, created_at)
       SELECT 'cus_' || id, id, id, id, now() FROM unnest($1::text[]) AS id
     )
     INSERT INTO endpoints (account_id, customer_id, url, sealed_signing_key, due_at)
     SELECT id, prefix || id, '', '', '2100-01-01' FROM unnest($1::text[]) AS id, unnest(ARRAY['cus_', NULL]) AS prefix`,
    [accounts],
  );
  const read = `
    SELECT account_id AS id FROM waiting_ranges($1), endpoints
    WHERE CASE WHEN customer_id IS NULL THEN '' ELSE account_id END = name AND account_id >= low AND account_id < high
    ORDER BY account_id`;
  const room = fc.nat(1);
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(fc.constantFrom(...accounts), room),
      room,
      async (byAccount, otherAccounts) => {
        const rows = await world.query(read, [JSON.stringify({ byAccount, otherAccounts })]);
        const withRoom = accounts.filter((id) => (byAccount[id] ?? otherAccounts) > 0);
        expect(rows.map(({ id }) => id)).toEqual(withRoom.flatMap((id) => [id, id]));
      },
    ),
    { seed: 13 },
  );
});
