import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { apiChanged, apiStateSchema, auditRecorded } from '@sluice/contracts/events';
import { eventually, startReceiver, type Receiver } from '@sluice/testkit';
import { bodyOf, startWorld, type World } from '../../test/approval-world.ts';

let world: World;
let sandbox: Receiver;
beforeAll(async () => {
  world = await startWorld('2027-03-01T10:00:00Z');
  sandbox = await startReceiver();
});
afterAll(async () => {
  await world.stop();
  await sandbox.close();
});

type Api = { id: string; slug: string };
const live = { 'X-Token': 'synthetic-live' };
const trial = { 'X-Token': 'synthetic-trial' };

const edit = (api: Api, body: object) => world.admin.patch(`/api/v1/apis/${api.id}`).send(body);
const publish = (other: unknown = { url: sandbox.url, secretHeaders: trial }) =>
  world.publish({
    access: 'key',
    secretHeaders: live,
    upstreams: { production: world.upstream.url, sandbox: other },
  });

/** What production and the sandbox receive. */
async function tokensOf(api: Api) {
  await world.call(api).expect(200);
  const first = world.upstream.requests.at(-1)?.headers['x-token'];
  await world.call(api).set('x-api-environment', 'sandbox').expect(200);
  return [first, sandbox.requests.at(-1)?.headers['x-token']];
}

test("a sandbox does not get production's headers", async () => {
  expect(await tokensOf(await publish(sandbox.url))).toEqual(['synthetic-live', undefined]);
});

test('each environment gets its own, which cannot be read back, nor found in a table or an event', async () => {
  const api = await publish();
  expect(await tokensOf(api)).toEqual(['synthetic-live', 'synthetic-trial']);
  expect(api).toMatchObject({
    environments: ['production', 'sandbox'],
    upstreams: { production: world.upstream.url, sandbox: sandbox.url },
    upstreamSettings: {
      production: { secretHeaderNames: ['X-Token'] },
      sandbox: { secretHeaderNames: ['X-Token'] },
    },
    secretHeaderNames: ['X-Token'],
  });
  const audits = await eventually(() => {
    const entries = world.platform.published(auditRecorded).filter(({ data }) => data.subjectId === api.id);
    expect(entries).toMatchObject([{ data: { changes: { upstreamSettings: api.upstreamSettings } } }]);
    return entries;
  });
  const stored = [api, audits, world.platform.published(apiChanged), await world.sql.query('TABLE apis')];
  expect(JSON.stringify(stored)).not.toMatch(/synthetic-(live|trial)/);
  expect(await bodyOf(world.member.agent.get(`/api/v1/apis/${api.id}`))).not.toHaveProperty(
    'upstreamSettings',
  );
});

test("a caller cannot replace an environment's header", async () => {
  const api = await publish({ url: sandbox.url, secretHeaders: { 'X-Trial': 'real' } });
  await world.call(api).set({ 'x-api-environment': 'sandbox', 'x-trial': 'forged' }).expect(200);
  expect(sandbox.requests.at(-1)?.headers['x-trial']).toBe('real');
});

test('an edit changes only the headers that it sends', async () => {
  const api = await publish();
  const { upstreams } = api;
  await edit(api, { upstreams }).expect(200);
  await edit(api, { upstreams: { ...upstreams, sandbox: { url: `${sandbox.url}/v2` } } }).expect(200);
  await edit(api, { upstreams: { ...upstreams, staging: 'https://staging.example' } }).expect(200);
  expect(await tokensOf(api)).toEqual(['synthetic-live', 'synthetic-trial']);
  await edit(api, { secretHeaders: null }).expect(200);
  expect(await tokensOf(api)).toEqual([undefined, 'synthetic-trial']);
  await edit(api, {
    upstreams: {
      production: { url: upstreams.production, secretHeaders: live },
      sandbox: { url: sandbox.url, secretHeaders: null },
    },
  }).expect(200);
  expect(await tokensOf(api)).toEqual(['synthetic-live', undefined]);
});

test('an environment that is removed and added again has none', async () => {
  const api = await publish();
  await edit(api, { upstreams: { production: world.upstream.url } }).expect(200);
  await edit(api, { upstreams: api.upstreams }).expect(200);
  expect(await tokensOf(api)).toEqual(['synthetic-live', undefined]);
});

test.each([
  ['production', 'https://b.example'],
  ['sandbox', 'http://a.example'],
  ['sandbox', 'https://a.example:8443'],
])('moving %s to %s is refused unless its headers are sent again or removed', async (environment, url) => {
  const upstreams = { production: 'https://a.example', sandbox: 'https://a.example' };
  const withHeaders = { ...upstreams, sandbox: { url: upstreams.sandbox, secretHeaders: trial } };
  for (const secretHeaders of [live, null]) {
    const api = await world.publish({ upstreams: withHeaders, secretHeaders: live });
    await edit(api, { upstreams: { ...upstreams, [environment]: 'https://A.example:443/v2' } }).expect(200);
    const refused = await edit(api, { upstreams: { ...upstreams, [environment]: url } }).expect(400);
    expect(refused.body.error.detail).toBe(
      `upstreams.${environment}: has a new origin, so send its secretHeaders again, or null to remove them`,
    );
    await edit(api, { upstreams: { ...upstreams, [environment]: { url, secretHeaders } } }).expect(200);
  }
});

test.each([
  [
    { url: 'https://u:p@a.example' },
    'upstreams.production.url: must hold no user or password; send those in secretHeaders',
  ],
  [
    { url: 'https://a.example', secretHeaders: { Host: 'a' } },
    'upstreams.production.secretHeaders.Host: is set by the gateway',
  ],
  [{ url: 'https://a.example', secretHeaders: live }, 'secretHeaders: is also given in upstreams.production'],
  [
    { secretHeaders: live },
    'upstreams.production: must be an http or https URL, or {url, secretHeaders} with one',
  ],
])('%j is refused with the cause', async (production, detail) => {
  const body = world.apiBody({ upstreams: { production }, secretHeaders: live });
  expect((await world.admin.post('/api/v1/apis').send(body)).body.error.detail).toBe(detail);
});

test("a member's sandbox with its own headers follows the team's ranges", async () => {
  const api = await publish(sandbox.url);
  const upstreams = { ...api.upstreams, sandbox: { url: `${sandbox.url}/mine`, secretHeaders: trial } };
  await world.owner.agent.patch(`/api/v1/apis/${api.id}`).send({ upstreams }).expect(200);
  for (const [upstreamCidrs, status] of [
    [['127.0.0.1/32'], 200],
    [[], 502],
  ] as const) {
    await world.admin.patch(`/api/v1/teams/${world.team.id}`).send({ upstreamCidrs }).expect(200);
    await world.call(api).set('x-api-environment', 'sandbox').expect(status);
  }
});

test('a gateway that knows one set of headers serves production and no sandbox, and its copy is completed', async () => {
  const api = await publish();
  const event = await eventually(() => {
    const [found] = world.platform.published(apiChanged).filter(({ data }) => data.id === api.id);
    expect(found).toBeDefined();
    return found;
  });
  const asItReads = apiStateSchema.omit({ separateUpstreams: true }).parse(event?.data);
  expect(Object.keys(asItReads.upstreams)).toEqual(['production']);
  expect(JSON.parse(world.platform.secrets.open(asItReads.sealedSecretHeaders ?? ''))).toEqual(live);

  const gateway = world.front.database('gateway');
  await eventually(async () => expect(await world.sql.query('SELECT FROM outbox')).toEqual([]));
  await gateway.query('UPDATE published_apis SET state = $2 WHERE id = $1', [api.id, asItReads]);
  await eventually(async () => {
    world.clock.advance(60_000);
    const rows = await gateway.query('SELECT state FROM published_apis WHERE id = $1', [api.id]);
    expect(rows).toEqual([{ state: event?.data }]);
  });
});

test('an edit by an approval replica that knows one set of headers loses no other', async () => {
  const api = await publish();
  const [row] = await world.sql.query('SELECT upstreams FROM apis WHERE id = $1', [api.id]);
  expect(row?.upstreams).toEqual([{ environment: 'production', url: world.upstream.url, guarded: false }]);
  await world.sql.query('UPDATE apis SET version = 2, sealed_secret_headers = $2 WHERE id = $1', [
    api.id,
    world.platform.secrets.seal(JSON.stringify({ 'X-Token': 'rotated' })),
  ]);
  await edit(api, { name: 'Renamed' }).expect(200);
  expect(await tokensOf(api)).toEqual(['rotated', 'synthetic-trial']);
});
