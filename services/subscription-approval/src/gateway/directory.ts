import type { RouteOutput } from '@sluice/contracts/core';
import { lookUpAccounts, lookUpKeys } from '@sluice/contracts/internal';
import type { AccessParties, Contact } from '@sluice/contracts/public';
import { invalidField, inChunks, type Peers } from '@sluice/service-kit';

export type KeyFacts = AccessParties['key'] & { accountId: string };

const idsPerCall = 1000;

type AccountFacts = RouteOutput<typeof lookUpAccounts>['accounts'][number];

async function lookUp(peers: Peers, ids: readonly string[]): Promise<AccountFacts[]> {
  const found: AccountFacts[] = [];
  for (const chunk of inChunks([...new Set(ids)], idsPerCall))
    found.push(...(await peers.call(lookUpAccounts, { body: { ids: chunk } })).accounts);
  return found;
}

export async function findAccounts(peers: Peers, ids: readonly string[]): Promise<Map<string, Contact>> {
  return new Map((await lookUp(peers, ids)).map(({ id, name, email }) => [id, { id, name, email }]));
}

export async function findNonAdmins(peers: Peers, ids: readonly string[]): Promise<AccountFacts[]> {
  return (await lookUp(peers, ids)).filter(({ role }) => role !== 'admin');
}

export async function findKeys(peers: Peers, ids: readonly string[]): Promise<Map<string, KeyFacts>> {
  if (ids.length === 0) return new Map();
  const { keys } = await peers.call(lookUpKeys, { body: { ids: [...new Set(ids)] } });
  return new Map(keys.map((key) => [key.id, key]));
}

export async function isKeyLive(peers: Peers, id: string): Promise<boolean> {
  return (await findKeys(peers, [id])).get(id)?.live === true;
}

/** An account that the gateway no longer knows is shown by its id. */
export function contactOf(accounts: ReadonlyMap<string, Contact>, id: string): Contact {
  return accounts.get(id) ?? { id, name: id, email: '' };
}

export async function assertAccountsExist(
  peers: Peers,
  field: string,
  ids: readonly string[] = [],
): Promise<void> {
  const accounts = await findAccounts(peers, ids);
  const unknown = ids.find((id) => !accounts.has(id));
  if (unknown !== undefined)
    throw invalidField(field, { en: `there is no account ${unknown}`, zh: `账号 ${unknown} 不存在` });
}
