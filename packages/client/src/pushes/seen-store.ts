import { LRUCache } from 'lru-cache';

/** The ids of pushes that were handled. A `Set` fits; replicas of a receiver need one that they share. */
export interface SeenStore {
  has(id: string): boolean | Promise<boolean>;
  add(id: string): unknown;
}

/** Keeps the newest ids until the process ends. */
export function createMemorySeenStore(maxIds = 100_000): SeenStore {
  const ids = new LRUCache<string, true>({ max: maxIds });
  return { has: (id) => ids.has(id), add: (id) => ids.set(id, true) };
}
