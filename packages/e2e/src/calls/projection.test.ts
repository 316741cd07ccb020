import { afterAll, expect, test } from '@jest/globals';
import { gateway } from '@sluice/gateway';
import { subscriptionApproval } from '@sluice/subscription-approval';
import { eventually } from '@sluice/testkit';
import { outcomeOf, startWorld } from '../../test/approval-world.ts';

const world = await startWorld('2030-01-01T10:00:00Z', { SLUICE_LOG_LEVEL: 'silent' });

afterAll(() => world.stop());

test('a gateway started with an empty projection catches up, also if approval comes later', async () => {
  const [active, frozen] = [await world.subscribe({ dailyQuota: 2 }), await world.subscribe()];
  await world.act(frozen.id, 'freeze').expect(200);
  await world.call(active.api).expect(200);
  await eventually(async () => expect(await world.sql.query('SELECT FROM outbox')).toEqual([]));
  await world.approval.stop();
  await world.front.database('gateway').query('TRUNCATE published_apis, grants');
  await world.front.stop();

  const front = await world.platform.start([gateway]);
  const call = async ({ slug }: { slug: string }) =>
    outcomeOf(await front.publicAgent(world.holder.key.secret).get(`/apis/${slug}`));
  expect(await call(active.api)).toBe('404 not_found');
  await world.platform.start([subscriptionApproval]);
  await eventually(async () => expect(await call(active.api)).toBe('200'));
  expect([await call(active.api), await call(frozen.api)]).toEqual([
    '429 subscription_quota_exceeded',
    '403 subscription_inactive',
  ]);
});
