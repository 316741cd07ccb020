import type { Sql } from '@sluice/database';
import { LRUCache } from 'lru-cache';
import { queryOne, sql } from '../statement.ts';

/** Comes first in a transaction that changes repositories, projects, submissions or pending days. */
export async function lockCatalogue(transaction: Sql): Promise<void> {
  await transaction.query('UPDATE catalogue SET version = version + 1');
}

export async function readCatalogueVersion(connection: Sql): Promise<number> {
  return (await queryOne<{ version: number }>(connection, sql`SELECT version FROM catalogue`)).version;
}

export type CatalogueCache<Value> = (
  connection: Sql,
  key: string,
  read: () => Promise<Value>,
) => Promise<Value>;

/** Keeps results until any replica changes the catalogue or finishes a ranking task. */
export function createCatalogueCache<Value extends object>(maxEntries: number): CatalogueCache<Value> {
  const cache = new LRUCache<string, { version: number; value: Value }>({ max: maxEntries });
  return async (connection, key, read) => {
    // The version is read first, so a value is never older than the version that it is kept under.
    const version = await readCatalogueVersion(connection);
    const kept = cache.get(key);
    if (kept?.version === version) return kept.value;
    const value = await read();
    cache.set(key, { version, value });
    return value;
  };
}
