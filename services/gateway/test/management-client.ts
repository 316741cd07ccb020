import { randomUUID } from 'node:crypto';
import { testAdmin, type TestProcess } from '@sluice/testkit';

export const password = 'a synthetic password';

export const errorOf = (response: { status: number; body: any }) =>
  `${response.status} ${response.body.error?.code}`;

/** How many responses had each status. */
export function tally(responses: { status: number }[]) {
  const counts: Record<number, number> = {};
  for (const { status } of responses) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

export async function addKey(gateway: TestProcess, accountId: string, fields: object = {}) {
  const body = { accountId, name: 'a key', scopes: ['account:manage'], perMinute: 10_000, ...fields };
  return (await gateway.publicAgent(testAdmin.key).post('/api/v1/keys').send(body).expect(201)).body;
}

/** A new account, with a key that manages it. */
export async function addUser(gateway: TestProcess, fields: object = {}) {
  const body = { email: `${randomUUID()}@sluice.test`, name: 'A user', ...fields };
  const account = (await gateway.publicAgent(testAdmin.key).post('/api/v1/accounts').send(body).expect(201))
    .body;
  const key = await addKey(gateway, account.id);
  return { account, key, agent: gateway.publicAgent(key.secret) };
}
