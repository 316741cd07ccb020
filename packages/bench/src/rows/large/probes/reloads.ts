import assert from 'node:assert/strict';
import { secretOfKey } from '../identities.ts';
import type { World } from '../world.ts';
import { applyFor, approve, newApi, newKey } from './made.ts';

const cachedKeys = 500;

async function keyReads({ metricsUrl }: World): Promise<number> {
  const metrics = await (await fetch(metricsUrl)).text();
  return Number(/^sluice_gateway_key_reads_total\S* (\d+)/m.exec(metrics)?.[1]);
}

/** How many keys the gateway reads again after one key, and then one grant, has changed. */
export async function countReloads(world: World): Promise<Record<string, number>> {
  const [key, api] = [await newKey(world), await newApi(world)];
  const params = await approve(world, await applyFor(world, key.id, api.id));

  async function statusOf(secret: string): Promise<number> {
    const response = await fetch(`${world.url}/apis/${api.slug}/`, {
      headers: { authorization: `Bearer ${secret}` },
    });
    await response.arrayBuffer();
    return response.status;
  }
  async function callWithAll(changedKeyGets: number): Promise<void> {
    assert.equal(await statusOf(key.secret), changedKeyGets);
    // These keys have no grant for the API, which the gateway knows once it has read them.
    const secrets = Array.from({ length: cachedKeys }, (_, index) => secretOfKey(501 + index));
    for (const secret of secrets) assert.equal(await statusOf(secret), 403);
  }
  async function readsAfter(change: () => Promise<unknown>, changedKeyGets: number): Promise<number> {
    const before = await keyReads(world);
    await change();
    await callWithAll(changedKeyGets);
    return (await keyReads(world)) - before;
  }

  await callWithAll(200);
  const { admin } = world;
  return {
    [`a key changes, with ${cachedKeys} others cached`]: await readsAfter(
      () => admin.updateKey({ params: { id: key.id }, body: { perMinute: 99 } }),
      200,
    ),
    [`a grant changes, with ${cachedKeys} others cached`]: await readsAfter(
      () => admin.freezeAccessSubscription({ params }),
      403,
    ),
  };
}
