import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessChanged, apiChanged, deliveryDisabled } from '@sluice/contracts/events';
import { createOutbox } from '@sluice/messaging';
import {
  createTestClock,
  createTestPlatform,
  eventually,
  schemaDrift,
  testCaller,
  type TestPlatform,
  type TestProcess,
} from '@sluice/testkit';
import { subscriptionApproval } from './service.ts';

const clock = createTestClock('2027-03-01T10:00:00Z');
let platform: TestPlatform;
let running: TestProcess;
beforeAll(async () => {
  platform = await createTestPlatform({ clock, env: { SLUICE_LOG_LEVEL: 'silent' } });
  running = await platform.start([subscriptionApproval]);
});
afterAll(() => platform.stop());

const database = () => running.database('subscription-approval');

test('the Prisma models match the migrated database', async () => {
  expect(await schemaDrift(new URL('../prisma/', import.meta.url), database())).toEqual([]);
});

test('with the gateway down a change answers 503, is stored, and goes out as an event', async () => {
  const response = await running
    .agent('subscription-approval', testCaller({ role: 'admin' }))
    .post('/api/v1/apis')
    .send({
      slug: 'tides',
      name: 'Tides',
      access: 'approval',
      upstreams: { production: 'https://tides.example' },
    })
    .expect(503)
    .expect('retry-after', '1');
  expect(response.body.error.message).toBe(
    'The change is stored and will hold shortly. Do not send it again.',
  );
  const { body } = await running.agent('subscription-approval').get('/internal/v1/snapshot/apis').expect(200);
  expect(body.apis).toMatchObject([{ slug: 'tides', upstreams: { production: { allowedCidrs: null } } }]);
  await eventually(() => expect(platform.published(apiChanged).map(({ data }) => data)).toEqual(body.apis));
});

test('the job expires more than one batch, and the snapshot pages through them all', async () => {
  await database().query(`
    INSERT INTO access_subscriptions
    SELECT 'acs_' || n, 1, apis.id, 'key_' || n, 'acc_many', 'active', false, '2027-02-01', '2027-03-01', NULL, 1, 1, now(), now()
    FROM apis, generate_series(1, 1100) AS n`);
  clock.set('2027-03-02T00:00:00Z');
  await eventually(() => expect(platform.published(accessChanged)).toHaveLength(1100));
  const snapshot = (cursor?: string) =>
    running.agent('subscription-approval').get('/internal/v1/snapshot/grants').query({ cursor }).expect(200);
  const first = (await snapshot()).body;
  const second = (await snapshot(first.nextCursor)).body;
  const grants = [...first.grants, ...second.grants];
  expect(new Set(grants.map(({ id }) => id)).size).toBe(1100);
  expect(new Set(grants.map(({ status, version }) => `${status} ${version}`))).toEqual(
    new Set(['expired 2']),
  );
  expect(second.nextCursor).toBeNull();
});

test('a disabled push subscription is told once however often the event comes, and kept 180 days', async () => {
  const caller = testCaller();
  const list = async () =>
    (await running.agent('subscription-approval', caller).get('/api/v1/notifications')).body;
  const message = createOutbox(clock).messageOf(deliveryDisabled, {
    subscriptionId: 'sub_1',
    accountId: caller.accountId,
    name: 'Daily top',
    reason: 'too_many_failures',
  });
  await platform.bus.publish([message, message]);
  await platform.bus.publish([message]);
  expect(await list()).toMatchObject({
    unreadCount: 1,
    notifications: [
      { kind: 'push_disabled', values: { pushSubscriptionId: 'sub_1', pushSubscriptionName: 'Daily top' } },
    ],
  });

  async function runRetentionAt(instant: string) {
    clock.set(instant);
    const slot = "SELECT FROM job_slots WHERE name = 'notification retention' AND completed_through = $1";
    await eventually(async () => expect(await database().query(slot, [instant])).toHaveLength(1));
    return (await list()).notifications.length;
  }
  expect(await runRetentionAt('2027-08-28T05:00:00Z')).toBe(1);
  expect(await runRetentionAt('2027-08-29T05:00:00Z')).toBe(0);
});
