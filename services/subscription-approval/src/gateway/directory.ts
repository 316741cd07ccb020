import { lookUpAccounts, lookUpKeys } from '@sluice/contracts/internal';
import type { AccessParties, Contact } from '@sluice/contracts/public';
import { invalidField, type Peers } from '@sluice/service-kit';
import { inChunks } from '../in-chunks.ts';

export type KeyFacts = AccessParties['key'] & { accountId: string };

const idsPerCall = 1000;

export async function findAccounts(peers: Peers, ids: readonly string[]): Promise<Map<string, Contact>> {
  const found = new Map<string, Contact>();
  for (const chunk of inChunks([...new Set(ids)], idsPerCall)) {
    const { accounts } = await peers.call(lookUpAccounts, { body: { ids: chunk } });
    for (const { id, name, email } of accounts) found.set(id, { id, name, email });
  }
  return found;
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
