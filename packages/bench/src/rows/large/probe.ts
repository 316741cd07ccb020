import assert from 'node:assert/strict';
import type { RouteName } from '@sluice/client';
import type { World } from './world.ts';

/** Does one operation, throws unless it came out right, and gives its milliseconds. */
export type Probe = (world: World) => Promise<number>;

/** A name is a route's, alone or with the variant after a colon. */
export type RouteProbes = Partial<Record<RouteName | `${RouteName}: ${string}`, Probe>>;

export function timed(work: (world: World) => Promise<unknown>): Probe {
  return async (world) => {
    const startedMs = performance.now();
    await work(world);
    return performance.now() - startedMs;
  };
}

/** The set-up is not timed. */
export function timedAfter<Made>(
  setUp: (world: World) => Promise<Made>,
  work: (world: World, made: Made) => Promise<unknown>,
): Probe {
  return async (world) => {
    const made = await setUp(world);
    return timed(() => work(world, made))(world);
  };
}

/** A read whose first list holds this many items, at both sizes. */
export function listing(items: number, read: (world: World) => Promise<object>): Probe {
  return timed(async (world) =>
    assert.equal(Object.values(await read(world)).find(Array.isArray)?.length, items),
  );
}

/** Makes something once for each size. */
export function oncePerWorld<Made>(make: (world: World) => Promise<Made>): (world: World) => Promise<Made> {
  const made = new Map<World, Promise<Made>>();
  return (world) => {
    const one = made.get(world) ?? make(world);
    made.set(world, one);
    return one;
  };
}
