import { expect, test } from '@jest/globals';
import { accessChanged, apiChanged } from '@sluice/contracts/events';
import { getStateDigests, lookUpStates, snapshotGrants } from '@sluice/contracts/internal';
import { gateway } from '@sluice/gateway';
import type { RouteHandler } from '@sluice/service-kit';
import { subscriptionApproval } from '@sluice/subscription-approval';
import { eventually } from '@sluice/testkit';
import { bodyOf, requestsPath, subscriptionsPath } from '../../test/approval-world.ts';
import { adminAgent, createUser } from '../../test/callers.ts';
import { useRecoveryWorld } from './test/recovery-world.ts';

const world = useRecoveryWorld([gateway, subscriptionApproval]);
const post = (path: string, body = {}) => bodyOf(adminAgent(world.app).post(path).send(body));
const stored = (text: string) => world.app.database('gateway').query(text);
const tell = (grant: object) =>
  world.app
    .agent('gateway')
    .post('/internal/v1/projection/changes')
    .send({ apis: [], grants: [grant] });

const publish = (slug: string, access: string) =>
  post('/api/v1/apis', { slug, name: slug, access, upstreams: { production: world.receiver.url } });

async function subscribe() {
  const { key, agent } = await createUser(world.app);
  const api = await publish('weather', 'approval');
  const asked = { keyId: key.id, apiId: api.id, reason: 'A synthetic test', validity: 'permanent' };
  const request = await bodyOf(agent.post(requestsPath).send(asked));
  const { subscriptionId } = await post(`${requestsPath}/${request.id}/approve`);
  await world.drained();
  const [{ data: grant }] = world.platform.published(accessChanged);
  return {
    api,
    grant,
    act: (action: string) => post(`${subscriptionsPath}/${subscriptionId}/${action}`),
    call: async (slug = 'weather') => (await world.app.publicAgent(key.secret).get(`/apis/${slug}`)).status,
  };
}

function approvalWith(change: (routes: RouteHandler[]) => RouteHandler[]): typeof subscriptionApproval {
  return {
    ...subscriptionApproval,
    async create(context) {
      const parts = await subscriptionApproval.create(context);
      return { ...parts, routes: change(parts.routes) };
    },
  };
}

test('events from after the backup change nothing, and a freeze after the restore holds', async () => {
  const { act, call } = await subscribe();
  const restore = await world.backUp();
  for (const action of ['freeze', 'unfreeze', 'freeze', 'unfreeze']) await act(action);
  await publish('later', 'open');
  const later = await restore();
  await world.platform.bus.publish(later);
  expect([await call(), await call('later')]).toEqual([200, 404]);
  await act('freeze');
  expect(await call()).toBe(403);
  await world.platform.bus.publish(later);
  expect(await call()).toBe(403);
});

test('a freeze holds against a higher version that an earlier release stored', async () => {
  const { act, call } = await subscribe();
  await stored('UPDATE grants SET version = 9');
  world.lostTopics = [accessChanged.topic];
  await act('freeze');
  expect(await call()).toBe(403);
});

test('while the owner is away only what withdraws access is applied, and nothing ignored is confirmed', async () => {
  const { grant, act, call } = await subscribe();
  const restore = await world.backUp();
  await act('freeze');
  await publish('later', 'open');
  await world.platform.bus.publish(await restore([gateway]));
  expect([await call(), await call('later')]).toEqual([403, 404]);
  await world.platform.publish(accessChanged, { ...grant, version: 3 });
  await tell(grant).expect(503);
  expect(await call()).toBe(403);

  await world.start([subscriptionApproval]);
  await eventually(async () => expect(await call()).toBe(200));
});

test('what no event told of is repaired and counted, and an equal copy is not read again', async () => {
  const { api, call } = await subscribe();
  let pagesRead = 0;
  let digestsRead = 0;
  const counting = approvalWith((routes) =>
    routes.map((one) => ({
      ...one,
      run(request) {
        if (one.route === snapshotGrants) pagesRead += 1;
        if (one.route === getStateDigests) digestsRead += 1;
        return one.run(request);
      },
    })),
  );
  await world.restart([gateway, counting]);
  await world.afterPasses(() => expect(digestsRead).toBeGreaterThan(6));
  expect(pagesRead).toBe(0);

  const [{ data: state }] = world.platform.published(apiChanged);
  const stray = { ...state, id: 'api_stray', slug: 'stray', access: 'open' };
  await world.app
    .agent('gateway')
    .post('/internal/v1/projection/changes')
    .send({ apis: [stray], grants: [] });
  expect([await call(), await call('stray')]).toEqual([200, 200]);
  await world.app
    .database('subscription-approval')
    .query(`UPDATE access_subscriptions SET status = 'frozen' WHERE api_id = $1`, [api.id]);
  await world.afterPasses(async () =>
    expect([await world.repairs('apis'), await world.repairs('grants')]).toEqual([1, 1]),
  );
  expect([await call(), await call('stray')]).toEqual([403, 404]);
});

test('a slow answer of the owner does not undo a freeze that overtook it', async () => {
  const { grant, act, call } = await subscribe();
  let release: (() => void) | undefined;
  const slowOnce = approvalWith((routes) =>
    routes.map((one) => ({
      ...one,
      async run(request) {
        const answer = await one.run(request);
        if (one.route === lookUpStates && !release) await new Promise<void>((resolve) => (release = resolve));
        return answer;
      },
    })),
  );
  await world.restart([gateway, slowOnce]);
  const handled = world.platform.publish(accessChanged, { ...grant, version: 7 });
  await eventually(() => expect(release).toBeDefined());
  world.lostTopics = [accessChanged.topic];
  await act('freeze');
  release?.();
  await handled;
  expect(await call()).toBe(403);
});

test('beside an owner of the first release, the higher version wins', async () => {
  const { grant, call } = await subscribe();
  await stored('TRUNCATE grants');
  const first = approvalWith((routes) =>
    routes.filter(({ route }) => route !== lookUpStates && route !== getStateDigests),
  );
  await world.restart([gateway, first]);
  await eventually(async () => expect(await call()).toBe(200));
  await world.platform.publish(accessChanged, { ...grant, version: 3, status: 'frozen' });
  await world.platform.publish(accessChanged, { ...grant, version: 2 });
  expect(await call()).toBe(403);
  await world.platform.publish(accessChanged, { ...grant, version: 4 });
  expect(await call()).toBe(200);
});
