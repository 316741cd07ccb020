import { expect, test } from '@jest/globals';
import type { Receiver, TestClock, TestProcess } from '@sluice/testkit';
import { asAdmin, call, countBy, makeKey, publishApi, type TestKey } from './calls.ts';

/** Running gateways, in the zone Asia/Shanghai. */
export interface World {
  clock: TestClock;
  upstream: Receiver;
  /** Goes round the replicas. */
  replica(index?: number): TestProcess;
}

const epochOf = (instant: string) => `${Date.parse(instant) / 1000}`;

function windowOf({ status, headers }: Awaited<ReturnType<typeof call>>) {
  const { 'ratelimit-limit': limit, 'ratelimit-remaining': remaining, 'ratelimit-reset': reset } = headers;
  return { status, limit, remaining, reset, retryAfter: headers['retry-after'] };
}

/** A key's two windows, and changes to keys. It holds for one gateway alone and for replicas on Redis. */
export function quotaSuite(world: World) {
  const { clock } = world;
  const me = (key: TestKey, index = 0) => call(world.replica(index), '/api/v1/me', { key });
  const patch = (key: TestKey, fields: object) =>
    asAdmin(world.replica()).patch(`/api/v1/keys/${key.id}`).send(fields).expect(200);

  async function burst(key: TestKey, length: number, path = '/api/v1/me') {
    const calls = Array.from({ length }, (_none, index) => call(world.replica(index), path, { key }));
    return countBy(await Promise.all(calls), ({ status }) => status);
  }

  test('with a limit of 40, exactly 40 of 200 concurrent calls pass', async () => {
    const { path } = await publishApi(world.replica(), world.upstream.url);
    for (const limit of [{ perMinute: 40 }, { perDay: 40 }])
      expect(await burst(await makeKey(world.replica(), limit), 200, path)).toEqual({ 200: 40, 429: 160 });
    expect(world.upstream.requests).toHaveLength(80);
  });

  test('when the clock steps back, the minute goes on rolling and still binds', async () => {
    clock.set('2030-01-01T12:00:00Z');
    const key = await makeKey(world.replica(), { perMinute: 2 });
    const statuses = async () => [(await me(key, 0)).status, (await me(key, 1)).status];
    expect(await statuses()).toEqual([200, 200]);
    clock.advance(-600_000);
    expect(await statuses()).toEqual([429, 429]);
    expect(windowOf(await me(key))).toMatchObject({
      retryAfter: '60',
      reset: epochOf('2030-01-01T11:51:00Z'),
    });
    for (const _minute of [1, 2]) {
      clock.advance(60_000);
      expect([...(await statuses()), ...(await statuses())]).toEqual([200, 200, 429, 429]);
    }
  });

  test('the minute rolls, so bursts on each side of a clock minute cannot double it', async () => {
    clock.set('2030-01-02T10:00:30Z');
    const key = await makeKey(world.replica(), { perMinute: 5 });
    expect(await burst(key, 2)).toEqual({ 200: 2 });
    clock.set('2030-01-02T10:00:59.500Z');
    expect(await burst(key, 5)).toEqual({ 200: 3, 429: 2 });
    clock.set('2030-01-02T10:01:00.500Z');
    const reset = epochOf('2030-01-02T10:01:30Z');
    expect(windowOf(await me(key))).toEqual({
      status: 429,
      limit: '5',
      remaining: '0',
      reset,
      retryAfter: '30',
    });
    clock.set('2030-01-02T10:01:29.999Z');
    expect(windowOf(await me(key))).toMatchObject({ status: 429, retryAfter: '1' });
    clock.set('2030-01-02T10:01:30Z');
    expect(await burst(key, 5)).toEqual({ 200: 2, 429: 3 });
  });

  test('the day turns at UTC midnight, not at midnight in the platform zone', async () => {
    clock.set('2030-01-03T15:00:00Z');
    const key = await makeKey(world.replica(), { perDay: 2, perMinute: 2 });
    const reset = epochOf('2030-01-04T00:00:00Z');
    expect(await burst(key, 2)).toEqual({ 200: 2 });
    expect(windowOf(await me(key))).toEqual({
      status: 429,
      limit: '2',
      remaining: '0',
      reset,
      retryAfter: '32400',
    });
    clock.set('2030-01-03T23:59:59Z');
    expect(windowOf(await me(key, 1))).toMatchObject({ status: 429, retryAfter: '1' });
    clock.set('2030-01-04T00:00:00Z');
    expect(await burst(key, 3)).toEqual({ 200: 2, 429: 1 });
  });

  test('the headers show the window with less left, the minute on a tie', async () => {
    clock.set('2030-01-05T10:00:00Z');
    const key = await makeKey(world.replica(), { perMinute: 3, perDay: 4 });
    const minute = { status: 200, limit: '3', remaining: '2' };
    expect(windowOf(await me(key))).toEqual({ ...minute, reset: epochOf('2030-01-05T10:01:00Z') });
    clock.advance(60_000);
    expect(windowOf(await me(key))).toEqual({ ...minute, reset: epochOf('2030-01-05T10:02:00Z') });
    clock.advance(60_000);
    expect(windowOf(await me(key))).toEqual({
      status: 200,
      limit: '4',
      remaining: '1',
      reset: epochOf('2030-01-06'),
    });
  });

  test('a refused call spends nothing, and still shows its window', async () => {
    const key = await makeKey(world.replica(), { perMinute: 2, perDay: 3 });
    const { path } = await publishApi(world.replica(), world.upstream.url, { access: 'approval' });
    const refused = {
      '/api/v1/nothing': 404,
      '/api/v1/rankings/daily': 403,
      '/api/v1/accounts': 403,
      [path]: 403,
      [`${path}/..`]: 400,
    };
    for (const [url, status] of Object.entries(refused))
      expect(windowOf(await call(world.replica(1), url, { key }))).toMatchObject({
        status,
        limit: '2',
        remaining: '2',
      });
    expect(await burst(key, 10)).toEqual({ 200: 2, 429: 8 });
    clock.advance(60_000);
    expect(await burst(key, 10)).toEqual({ 200: 1, 429: 9 });
    await patch(key, { perDay: 100 });
    expect(await burst(key, 10)).toEqual({ 200: 1, 429: 9 });
  });

  test('a lowered limit holds at once, and the reset says when a call really fits', async () => {
    clock.set('2030-01-07T10:00:00Z');
    const key = await makeKey(world.replica(), { perMinute: 10 });
    for (const index of [0, 1, 2, 3]) {
      await me(key, index);
      clock.advance(10_000);
    }
    await patch(key, { perMinute: 2 });
    const reset = epochOf('2030-01-07T10:01:20Z');
    expect(windowOf(await me(key, 1))).toEqual({
      status: 429,
      limit: '2',
      remaining: '0',
      reset,
      retryAfter: '40',
    });
  });

  test('the first call after a change obeys it on every warm replica', async () => {
    const key = await makeKey(world.replica());
    const outcomes = async (used = key) => {
      const answers = await Promise.all(
        [0, 1].map((index) => call(world.replica(index), '/api/v1/usage', { key: used })),
      );
      return [...new Set(answers.map(({ status, error }) => error?.code ?? status))];
    };
    const admin = asAdmin(world.replica());
    const setDisabled = (disabled: boolean) =>
      admin.patch(`/api/v1/accounts/${key.accountId}`).send({ disabled }).expect(200);
    expect(await outcomes()).toEqual([200]);
    await patch(key, { scopes: [] });
    expect(await outcomes()).toEqual(['insufficient_scope']);
    await patch(key, { scopes: ['account:manage'] });
    await setDisabled(true);
    expect(await outcomes()).toEqual(['key_revoked']);
    await setDisabled(false);
    expect(await outcomes()).toEqual([200]);

    const rotated = (
      await admin.post(`/api/v1/keys/${key.id}/rotate`).send({ overlapSeconds: 10 }).expect(200)
    ).body;
    expect([await outcomes(), await outcomes(rotated)]).toEqual([[200], [200]]);
    clock.advance(10_000);
    expect([await outcomes(), await outcomes(rotated)]).toEqual([['key_revoked'], [200]]);
    await admin.post(`/api/v1/keys/${key.id}/revoke`).expect(200);
    expect(await outcomes(rotated)).toEqual(['key_revoked']);
  });

  test('a revocation holds though the key is being read and used meanwhile', async () => {
    for (let attempt = 0; attempt < 5; attempt += 1) {
      const key = await makeKey(world.replica());
      const busy = burst(key, 20, '/api/v1/nothing');
      await asAdmin(world.replica()).post(`/api/v1/keys/${key.id}/revoke`).expect(200);
      expect(await burst(key, 2)).toEqual({ 401: 2 });
      await busy;
    }
  });
}
