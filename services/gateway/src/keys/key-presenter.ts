import { tierSchema } from '@sluice/contracts/core';
import type { Key } from '@sluice/contracts/public';
import type { Clock } from '@sluice/service-kit';
import { statusOf, type OwnedKey } from './key-status.ts';

export type UsedToday = (keyIds: string[]) => Promise<Map<string, number>>;

/** Keys as the API shows them. */
export interface KeyPresenter {
  one(key: OwnedKey): Promise<Key>;
  many(keys: OwnedKey[]): Promise<Key[]>;
}

export function createKeyPresenter(usedToday: UsedToday, clock: Clock): KeyPresenter {
  // A new secret is shown only once, so an outage of the counters must not fail the answer.
  const countsOf = (keys: OwnedKey[]): Promise<Map<string, number> | null> =>
    usedToday(keys.map(({ id }) => id)).catch(() => null);

  const present = (key: OwnedKey, counts: Map<string, number> | null): Key => ({
    id: key.id,
    accountId: key.accountId,
    accountName: key.account.name,
    accountEmail: key.account.email,
    name: key.name,
    prefix: key.prefix,
    scopes: key.scopes,
    tier: tierSchema.parse(key.tier),
    perMinute: key.perMinute,
    perDay: key.perDay,
    usedToday: counts && (counts.get(key.id) ?? 0),
    status: statusOf(key, clock.now()),
    expiresAt: key.expiresAt?.toISOString() ?? null,
    revokedAt: key.revokedAt?.toISOString() ?? null,
    rotatedAt: key.rotatedAt?.toISOString() ?? null,
    version: key.version,
    createdAt: key.createdAt.toISOString(),
  });

  return {
    one: async (key) => present(key, await countsOf([key])),
    async many(keys) {
      const counts = await countsOf(keys);
      return keys.map((key) => present(key, counts));
    },
  };
}
