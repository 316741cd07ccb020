import type { ServerResponse } from 'node:http';
import { expect, test } from '@jest/globals';
import { accessChanged } from '@sluice/contracts/events';
import { eventually, type TestPlatform } from '@sluice/testkit';
import { applyStates, begin, call, countBy, grantState, grantUse, subscribe } from './calls.ts';
import type { World } from './quota-suite.ts';

/** Grants and their daily quota. It holds for one gateway alone and for replicas on Redis. */
export function accessSuite(world: World & { platform: TestPlatform }) {
  const { clock } = world;

  async function subscribed(fields = {}, keyFields = {}) {
    const made = await subscribe(world.replica(), world.upstream.url, fields, keyFields);
    let calls = 0;
    const next = (rest = '', headers = {}) =>
      call(world.replica(calls++), made.api.path + rest, { key: made.key, headers });
    const outcome = async () => {
      const { status, error } = await next();
      return error?.businessCode ?? status;
    };
    return { ...made, next, outcome };
  }

  /** Makes the upstream keep the next response for the test to finish. */
  function holdNextResponse() {
    const usual = world.upstream.respond;
    return new Promise<ServerResponse>((resolve) => {
      world.upstream.respond = (_received, response) => {
        world.upstream.respond = usual;
        resolve(response);
      };
    });
  }

  test('a quota of 50 gives exactly 50 successes under 500 concurrent calls, and the statistics equal the log', async () => {
    clock.set('2030-02-01T20:00:00Z');
    const { grant, next } = await subscribed({ dailyQuota: 50 });
    let reached = 0;
    world.upstream.respond = (_received, response) =>
      response.writeHead(reached++ % 3 === 0 ? 500 : 200).end('12345');
    const answers = await Promise.all(Array.from({ length: 500 }, () => next('/x?secret=1')));
    expect(countBy(answers, ({ status }) => status)[200]).toBeLessThanOrEqual(50);
    do answers.push(await next('/x'));
    while (answers.at(-1)?.status !== 429);
    const statuses = countBy(answers, ({ status }) => status);
    expect(statuses).toEqual({ 200: 50, 500: 25, 429: answers.length - 75 });
    expect(await grantUse(world.replica(1), grant)).toBe(50);

    const internal = world.replica().agent('gateway');
    const figures = { calls: answers.length, successes: 50, failures: answers.length - 50, bytes: 375 };
    await eventually(async () => {
      const { body } = await internal.get(`/internal/v1/grants/${grant.id}/statistics`);
      expect(body.days).toMatchObject([{ date: '2030-02-02', ...figures }]);
    });
    const logged = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await internal
        .get(`/internal/v1/grants/${grant.id}/calls`)
        .query({ limit: 200, cursor: cursor || undefined });
      logged.push(...body.calls);
      cursor = body.nextCursor;
    }
    expect(logged.map(({ requestId, status }) => `${requestId} ${status}`).toSorted()).toEqual(
      answers.map(({ headers, status }) => `${String(headers['x-request-id'])} ${status}`).toSorted(),
    );
    expect(new Set(logged.map(({ path }) => path.replace(/^\/apis\/\w+/, '')))).toEqual(new Set(['/x']));
  });

  test('with a quota of 1, a 500 and then a 200 reach the upstream, and the third call gets 40023', async () => {
    clock.set('2030-02-03T15:00:00Z');
    const { next } = await subscribed({ dailyQuota: 1 }, { perMinute: 10 });
    world.upstream.respond = (_received, response) =>
      response.writeHead(world.upstream.requests.length === 1 ? 500 : 200).end();
    const quota = { 'x-quota-limit': '1', 'x-quota-reset': `${Date.parse('2030-02-03T16:00:00Z') / 1000}` };
    expect(await next()).toMatchObject({
      status: 500,
      headers: { ...quota, 'x-quota-remaining': '1', 'ratelimit-remaining': '9' },
    });
    expect(await next()).toMatchObject({
      status: 200,
      headers: { ...quota, 'x-quota-remaining': '0', 'ratelimit-remaining': '8' },
    });
    expect(await next()).toMatchObject({
      status: 429,
      error: { code: 'subscription_quota_exceeded', businessCode: 40023 },
      headers: { ...quota, 'x-quota-remaining': '0', 'retry-after': '3600', 'ratelimit-remaining': '8' },
    });
    expect(world.upstream.requests).toHaveLength(2);
  });

  test.each(['midnight', 'a renewal'])('a release after %s does not credit the new count', async (event) => {
    clock.set(event === 'midnight' ? '2030-02-04T15:59:59Z' : '2030-02-05T01:00:00Z');
    const { next, outcome, change } = await subscribed({ dailyQuota: 1 });
    const held = holdNextResponse();
    const failing = next();
    const response = await held;
    if (event === 'midnight') clock.advance(1000);
    else await change({ countEpoch: 2 });
    expect(await outcome()).toBe(200);
    response.writeHead(500).end();
    expect((await failing).status).toBe(500);
    expect([await outcome(), await outcome()]).toEqual([40023, 40023]);
  });

  test('a break, a redirect and a caller that leaves early are refunded; one that leaves mid-stream is not', async () => {
    const { api, key, grant, next, outcome } = await subscribed({ dailyQuota: 1 });
    const started = async () => {
      const held = holdNextResponse();
      const caller = begin(world.replica(), api.path, { key });
      caller.sent.end();
      return { ...caller, upstream: await held };
    };
    const closed = (stream: NodeJS.EventEmitter) =>
      new Promise((resolve) => stream.on('error', () => {}).on('close', resolve));

    void holdNextResponse().then((response) => response.writeHead(302).end());
    expect((await next()).status).toBe(302);
    void holdNextResponse().then((response) => response.socket?.end('not HTTP\r\n\r\n'));
    expect((await next()).error.code).toBe('upstream_failed');

    const broken = await started();
    broken.upstream.write('half');
    const partial = (await broken.response).resume();
    broken.upstream.destroy();
    await closed(partial);
    expect([partial.complete, await grantUse(world.replica(1), grant)]).toEqual([false, 0]);

    const early = await started();
    early.sent.destroy();
    await closed(early.upstream);
    await eventually(async () => expect(await grantUse(world.replica(1), grant)).toBe(0));

    const late = await started();
    late.upstream.write('begun');
    (await late.response).destroy();
    await closed(late.upstream);
    expect(await outcome()).toBe(40023);
    await eventually(async () => {
      const { body } = await world.replica().agent('gateway').get(`/internal/v1/grants/${grant.id}/calls`);
      expect(countBy<any>(body.calls, ({ status }) => status)).toEqual({
        302: 1,
        502: 2,
        499: 1,
        200: 1,
        429: 1,
      });
    });
  });

  test('access starts and ends at local midnight, with no change of status', async () => {
    const { outcome } = await subscribed({
      status: 'pending',
      startDate: '2030-02-11',
      endDate: '2030-02-12',
    });
    const outcomes = [];
    for (const instant of ['10T15:59:59.999', '10T16:00:00', '12T15:59:59.999', '12T16:00:00']) {
      clock.set(`2030-02-${instant}Z`);
      outcomes.push(await outcome());
    }
    expect(outcomes).toEqual([40021, 200, 200, 40021]);
  });

  test('each new state holds at once, and old or repeated events change nothing', async () => {
    const { api, key, grant, outcome, change } = await subscribed();
    const twice = async () => [await outcome(), await outcome()];
    expect(await twice()).toEqual([200, 200]);
    await change({ status: 'frozen' });
    expect(await twice()).toEqual([40021, 40021]);
    for (const version of [1, 2]) await world.platform.publish(accessChanged, { ...grant, version });
    expect(await twice()).toEqual([40021, 40021]);
    await change({ status: 'active' });
    expect(await twice()).toEqual([200, 200]);
    await applyStates(world.replica(), {
      grants: [
        { ...grant, version: 5, status: 'unsubscribed' },
        { ...grant, version: 4 },
      ],
    });
    expect(await twice()).toEqual([40021, 40021]);
    await applyStates(world.replica(), { grants: [grantState(api, key, { id: 'sub_0' })] });
    expect(await twice()).toEqual([200, 200]);
  });
}
