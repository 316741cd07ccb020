import { describe, expect, test } from '@jest/globals';
import { auditRecorded } from '@sluice/contracts/events';
import { signPush } from '@sluice/contracts/signing';
import { deliveryDispatcher } from '@sluice/delivery-dispatcher';
import { eventually, testCaller, type Received, startAbsentPeer } from '@sluice/testkit';
import { Webhook } from 'standardwebhooks';
import { adminAgent, createKey, createUser } from '../../test/callers.ts';
import { answerWith, publish, usePushWorld } from './test/push-world.ts';

const vectorKey = `mcp_radar_AbCd_${'A'.repeat(43)}`;
const world = usePushWorld();
const vectorWorld = usePushWorld({
  env: () => ({ SLUICE_SIGNING_LABEL: 'mcp-radar-subscription-v1', SLUICE_ADMIN_KEY: vectorKey }),
});

function expectSignedWith(signingKey: string, { headers, body }: Received) {
  expect(headers['x-webhook-signature']).toBe(
    signPush(signingKey, String(headers['x-webhook-timestamp']), body),
  );
}

// Nothing is ever published to these, so the address is never dialled.
const unused = { name: 'unused', callbackUrl: `${await startAbsentPeer()}/hook`, eventTypes: ['never'] };

test("a narrow key on an admin's account reaches only that account's subscriptions", async () => {
  const { path } = await world.subscribe();
  const { agent } = await createUser(world.app, { role: 'admin', scopes: ['subscriptions:write'] });
  await agent.get(path).expect(404);
  await agent.get(`${path}/deliveries`).expect(404);
  await agent.delete(path).expect(404);
  await agent.get('/api/v1/subscriptions?view=all').expect(403);
  await adminAgent(world.app).get(path).expect(200);
});

describe('signing', () => {
  test('the signing vector holds', async () => {
    const { body } = await vectorWorld.app
      .publicAgent(vectorKey)
      .post('/api/v1/subscriptions')
      .send(unused)
      .expect(201);
    expect(body.signingKey).toBe('CoaE79ibYex77xHSqXgznTWQXKWDtWesMkQxndlxJIo');
    expect(signPush(body.signingKey, '1774000000', '{"a":1}')).toBe(
      'sha256=3b5fb96a186baa79d0df93114681991ba51214b191ae48acc9baca14451c6715',
    );
  });

  test('a push carries its headers, and the standardwebhooks package verifies it', async () => {
    const subscriber = await world.subscribe();
    const [eventId] = await publish(subscriber.user, ['好']);
    await subscriber.receives(1);
    const [received] = subscriber.receiver.requests;
    expect(received.headers).toMatchObject({
      'content-type': 'application/json',
      'x-webhook-id': eventId,
      'x-webhook-event': 'order.paid',
    });
    expectSignedWith(subscriber.created.signingKey, received);
    const verify = (body: string) =>
      new Webhook(subscriber.created.standardSecret).verify(body, received.headers as any);
    expect(verify(received.body.toString())).toMatchObject({ eventId, data: '好' });
    expect(() => verify('{}')).toThrow('No matching signature');
  });

  test('rotating or revoking a key changes nothing until a key is chosen again', async () => {
    const user = await createUser(world.app);
    const key = await createKey(world.app, user.account.id, { scopes: ['repos:read'] });
    const old = await world.subscribe({ apiKeyId: key.id }, undefined, user);
    const twin = await world.subscribe({ apiKeyId: key.id }, undefined, user);
    expect(twin.created).toMatchObject({ signingKey: old.created.signingKey, signingKeyPrefix: key.prefix });

    const rotated = await user.agent.post(`/api/v1/keys/${key.id}/rotate`).send({}).expect(200);
    const { signingKey } = await twin.patch({ apiKeyId: rotated.body.id });
    expect(signingKey).not.toBe(old.created.signingKey);
    await user.agent.post(`/api/v1/keys/${rotated.body.id}/revoke`).expect(200);

    await publish(user, [1]);
    await Promise.all([old.receives(1), twin.receives(1)]);
    expectSignedWith(old.created.signingKey, old.receiver.requests[0]);
    expectSignedWith(signingKey, twin.receiver.requests[0]);
    expect(await old.read()).toMatchObject({
      signingKey: old.created.signingKey,
      signingKeyPrefix: key.prefix,
    });
    await user.agent.patch(old.path).send({ apiKeyId: rotated.body.id }).expect(400);
  });

  test('credentials in the URL are sent as Basic authorization, and stay out of the audit log', async () => {
    const subscriber = await world.subscribe();
    await subscriber.patch({
      callbackUrl: `${subscriber.receiver.url.replace('//', '//me:p%40ss@')}/a?token=hush#b`,
    });
    await publish(subscriber.user, [1]);
    await subscriber.receives(1);
    expect(subscriber.receiver.requests).toMatchObject([
      { url: '/a?token=hush', headers: { authorization: `Basic ${btoa('me:p@ss')}` } },
    ]);
    await eventually(() => {
      const entries = world.platform
        .published(auditRecorded)
        .filter(({ data }) => data.subjectId === subscriber.created.id);
      expect(entries.map(({ data }) => [data.action, data.changes['callbackUrl']])).toEqual([
        ['subscription.created', subscriber.receiver.url],
        ['subscription.updated', subscriber.receiver.url],
      ]);
    });
  });
});

describe('the routes', () => {
  test.each([
    [
      { callbackUrl: 'http://0x7f.2/' },
      'callbackUrl: is not a public address; an operator can allow it in SLUICE_CALLBACK_ALLOW_CIDRS',
    ],
    [{ callbackUrl: 'ftp://127.0.0.1/' }, 'callbackUrl: must be an http or https URL'],
    [{ eventTypes: undefined }, 'scopes: is required, unless eventTypes is given'],
    [{ scopes: ['repos.stats'] }, 'eventTypes: does not apply to a subscription made with scopes'],
    [
      { eventTypes: undefined, scopes: ['repos:read'] },
      'scopes[0]: must be one of repos.stats, repos.rankings, repos.metadata',
    ],
    [{ mode: 'batch' }, 'mode: does not apply to a subscription made with eventTypes'],
    [{ eventTypes: ['or*der'] }, 'eventTypes[0]: must be a name'],
    [{ eventTypes: ['data.updated'] }, 'eventTypes[0]: goes to subscriptions made with scopes'],
    [{ eventTypes: ['repo.published'] }, "eventTypes[0]: goes only to a registration's callbackUrl"],
    [{ apiKeyId: 'key_unknown' }, 'apiKeyId: is not a live key of your account'],
    [{ secret: 'x' }, 'secret: unknown field'],
  ])('creation refuses %j', async (fault, detail) => {
    const { body } = await adminAgent(world.app)
      .post('/api/v1/subscriptions')
      .send({ ...unused, ...fault })
      .expect(400);
    expect(body.error).toMatchObject({ code: 'invalid_body', detail: expect.stringContaining(detail) });
  });

  test('the address is checked again when it is dialled', async () => {
    const { user, created, receiver, path } = await world.subscribe();
    const stricter = await world.platform.start([deliveryDispatcher], { SLUICE_CALLBACK_ALLOW_CIDRS: '' });
    const { body } = await stricter
      .agent('delivery-dispatcher', testCaller({ accountId: user.account.id }))
      .post(`${path}/test`)
      .expect(502);
    await stricter.stop();
    expect(body).toMatchObject({
      id: created.id,
      httpStatus: null,
      error: '127.0.0.1 is not a public address; an operator can allow it in SLUICE_CALLBACK_ALLOW_CIDRS',
    });
    expect(receiver.requests).toEqual([]);
  });

  test("another account's subscription and key are out of reach; an admin can look and disable", async () => {
    const { path, user } = await world.subscribe();
    const { agent } = await createUser(world.app);
    for (const send of [
      () => agent.get(path),
      () => agent.patch(path).send({}),
      () => agent.delete(path),
      () => agent.post(`${path}/test`),
      () => agent.get(`${path}/deliveries`),
    ])
      await send().expect(404);
    await agent.get('/api/v1/subscriptions').expect(200, { subscriptions: [], count: 0, nextCursor: null });
    await agent.get('/api/v1/subscriptions?view=all').expect(403);
    await agent
      .post('/api/v1/subscriptions')
      .send({ ...unused, apiKeyId: user.key.id })
      .expect(400);
    await (
      await createUser(world.app, { scopes: ['repos:read'] })
    ).agent
      .get('/api/v1/subscriptions')
      .expect(403);

    const admin = adminAgent(world.app);
    await admin.patch(path).send({ callbackUrl: unused.callbackUrl }).expect(403);
    expect((await admin.patch(path).send({ enabled: false })).body).toMatchObject({
      enabled: false,
      signingKey: null,
      standardSecret: null,
    });
  });

  test('an edit from an old version is refused, and only edits raise the version', async () => {
    const subscriber = await world.subscribe({}, answerWith(500));
    const { user, path, created } = subscriber;
    await publish(user, [1]);
    await subscriber.reaches({ consecutiveFailures: 1, version: 1 });
    await user.agent.post(`${path}/recover`).send({ since: created.createdAt }).expect(200);

    const racing = await Promise.all(
      ['a', 'b', 'c'].map((name) => user.agent.patch(path).send({ name, version: 1 })),
    );
    expect(racing.map(({ body }) => String(body.error?.code ?? body.version)).sort()).toEqual([
      '2',
      'stale_version',
      'stale_version',
    ]);
    await subscriber.patch({ callbackUrl: unused.callbackUrl, enabled: false });
    await user.agent.patch(path).send({ callbackUrl: created.callbackUrl, version: 2 }).expect(409);
    await adminAgent(world.app).patch(path).send({ enabled: false, version: 3 }).expect(200);
    expect(await subscriber.read()).toMatchObject({ callbackUrl: unused.callbackUrl, version: 4 });
  });

  test('the list pages, counts and searches, and never shows a signing key', async () => {
    const { user, created } = await world.subscribe({ name: '100% first' });
    for (const name of ['100 second', 'third']) await world.subscribe({ name }, undefined, user);
    const list = async (query: object) =>
      (await user.agent.get('/api/v1/subscriptions').query(query).expect(200)).body;
    const first = await list({ limit: 2 });
    expect(first).toMatchObject({ count: 3, subscriptions: [{ name: 'third' }, { name: '100 second' }] });
    const second = await list({ cursor: first.nextCursor });
    expect(second.subscriptions).toMatchObject([{ id: created.id, signingKeyPrefix: user.key.prefix }]);
    expect(JSON.stringify(second)).not.toContain(created.signingKey);
    expect(await list({ q: '100%' })).toMatchObject({ count: 1 });
  });

  test('a search finds a subscription by its name and by its current address', async () => {
    const { user, created } = await world.subscribe();
    const found = async (q: string) => {
      const { body } = await adminAgent(world.app)
        .get('/api/v1/subscriptions')
        .query({ view: 'all', q })
        .expect(200);
      return [body.count, ...body.subscriptions.map(({ id }: { id: string }) => id)];
    };
    const change = (body: object) =>
      user.agent.patch(`/api/v1/subscriptions/${created.id}`).send(body).expect(200);
    await change({ name: 'Quartz 水闸', callbackUrl: `${unused.callbackUrl}/former` });
    for (const q of ['QUARTZ', '水闸', '/former']) expect(await found(q)).toEqual([1, created.id]);
    await change({ callbackUrl: `${unused.callbackUrl}/current` });
    expect([await found('/former'), await found('/current')]).toEqual([[0], [1, created.id]]);
  });

  test('an account holds 1,000, also when creations race', async () => {
    const { user, created } = await world.subscribe();
    await world.app.database('delivery-dispatcher').query(
      `WITH made AS (INSERT INTO endpoints (account_id, url, sealed_signing_key) SELECT $1, '', '' FROM generate_series(1, 997) RETURNING id)
       INSERT INTO subscriptions (id, endpoint_id, account_id, name, callback_url, api_key_id, signing_key_prefix, created_at)
       SELECT 'sub_' || id, id, $1, 'filler', '', 'key', '', now() FROM made`,
      [created.accountId],
    );
    const answers = await Promise.all(
      [1, 2, 3, 4].map(() => user.agent.post('/api/v1/subscriptions').send(unused)),
    );
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([201, 201, 409, 409]);
  });

  test('a failed test answers 502, is not retried and is no strike', async () => {
    const subscriber = await world.subscribe({}, answerWith(500));
    const { body } = await subscriber.user.agent.post(`${subscriber.path}/test`).expect(502);
    expect(body).toEqual({
      id: subscriber.created.id,
      eventId: expect.any(String),
      delivered: false,
      httpStatus: 500,
      error: 'HTTP 500',
    });
    expectSignedWith(subscriber.created.signingKey, subscriber.receiver.requests[0]);
    expect(await subscriber.read()).toMatchObject({
      consecutiveFailures: 0,
      backlog: 0,
      deliveries: [
        { eventId: body.eventId, event: 'subscription.test', status: 'failed', replayable: false },
      ],
    });
  });
});
