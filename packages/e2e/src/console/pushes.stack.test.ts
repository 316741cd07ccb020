import { createHmac } from 'node:crypto';
import { expect, test } from '@jest/globals';
import { eventually } from '@sluice/testkit';
import { importRows, runRadar } from '../../test/radar.ts';
import { syntheticHistory, useConsoleWorld } from './test/console-world.ts';

const world = useConsoleWorld();
const pushesTo = (path: string) => world.server.requests.filter(({ url }) => url === path);

test('a subscriber goes from creation, through a failure, to a replayed delivery', async () => {
  const subscriber = await world.visitAs((await world.addUser('Synthetic subscriber')).email);
  await subscriber.open('/pushes');
  await subscriber.main.getByRole('link', { name: 'New push subscription' }).click();
  await subscriber.field('Name').fill('Orders');
  await subscriber.field('Callback URL').fill('not an address');
  await subscriber.main.getByRole('radio', { name: /^Events/ }).click();
  await subscriber.field('Event types').fill('order.*');
  await subscriber.page.keyboard.press('Enter');
  await subscriber.field('Name').click();
  await subscriber.button('Create').click();
  expect(await subscriber.errorOf(subscriber.field('Callback URL'))).toBe('Must be an http or https URL');
  await subscriber.expectRefusal(400);
  await subscriber.field('Callback URL').fill(`${world.server.url}/orders`);
  await subscriber.button('Create').click();

  await subscriber.button('Show Signing key').click();
  const signingKey = await subscriber.field('Signing key').inputValue();
  await subscriber.button('Send a test').click();
  await subscriber.expectText('The receiver accepted the test with HTTP 200.');
  const { headers, body } = pushesTo('/orders')[0];
  const signature = createHmac('sha256', signingKey)
    .update(`${String(headers['x-webhook-timestamp'])}.`)
    .update(body)
    .digest('hex');
  expect(headers['x-webhook-signature']).toBe(`sha256=${signature}`);

  await subscriber.chooseAction('Orders', 'Disable');
  await subscriber.finishDialog('Disable');
  world.server.respond = (_received, response) => response.writeHead(500).end('The shop is closed');
  await world.admin.publishEvents({
    body: { type: 'order.paid', audience: 'all', data: { total: 1234567890123456789n } },
  });
  await subscriber.button('Re-enable').click();
  await subscriber.expectText('Last error');
  await subscriber.checkWithAxe();

  await subscriber.main.getByRole('link', { name: 'order.paid' }).click();
  await subscriber.expectText('"total": 1234567890123456789');
  await subscriber.expectText('The shop is closed');
  world.server.respond = (_received, response) => response.end('thanks');
  await world.advance(60_000);
  await subscriber.expectText('Delivered');

  await subscriber.button('Replay').click();
  await subscriber.finishDialog('Replay');
  await subscriber.expectText('Attempt 3');
  await subscriber.checkWithAxe();
  const [, first, ...later] = pushesTo('/orders').map((push) => [
    push.headers['x-webhook-id'],
    String(push.body),
  ]);
  expect(later).toEqual([first, first]);

  await subscriber.main.getByRole('link', { name: 'Deliveries' }).click();
  await subscriber.chooseAction('Orders', 'Delete');
  await subscriber.finishDialog('Delete');
  await subscriber.expectText('No push subscriptions yet');
});

test('a subscription whose receiver is well again still shows the events that it lost', async () => {
  const { email, client } = await world.addUser('Synthetic shop', { scopes: ['subscriptions:write'] });
  const body = { name: 'Refunds', callbackUrl: `${world.server.url}/refunds`, eventTypes: ['refund'] };
  const params = { id: (await client.createSubscription({ body })).id };
  world.server.respond = (_received, response) => response.writeHead(422).end();
  await world.admin.publishEvents({ body: { type: 'refund', audience: 'all', data: 1 } });
  for (let attempt = 1; attempt <= 8; attempt += 1) {
    await eventually(async () =>
      expect((await client.getSubscription({ params })).deliveries).toMatchObject([{ attempt }]),
    );
    await client.updateSubscription({ params, body: { enabled: true } });
  }
  world.server.respond = (_received, response) => response.end();

  const subscriber = await world.visitAs(email);
  await subscriber.open(`/pushes/${params.id}`);
  await subscriber.expectText('1 event failed');
  await subscriber.checkWithAxe();
  await subscriber.main.getByRole('link', { name: 'Show them' }).click();
  await subscriber.main.getByRole('link', { name: 'refund' }).click();
  await subscriber.button('Replay').click();
  await subscriber.finishDialog('Replay');
  await subscriber.expectText('Delivered');
});

test('the filter builder counts matches as it is edited, and the push holds those repositories', async () => {
  await importRows(world.app, syntheticHistory);
  await runRadar(world.app);
  const subscriber = await world.visitAs((await world.addUser('Synthetic analyst')).email);
  await subscriber.open('/pushes/new');
  await subscriber.expectText('4 repositories match');
  await subscriber.main.getByRole('checkbox', { name: 'Server' }).check();
  await subscriber.expectText('2 repositories match');
  await subscriber.main.getByRole('switch', { name: 'Uncurated repositories' }).check();
  await subscriber.expectText('3 repositories match');
  await subscriber.field('Or only these repositories').fill('gam');
  await subscriber.page.getByRole('option', { name: 'synthetic/gamma' }).click();
  await subscriber.expectText('1 repository matches');
  await subscriber.field('Name').fill('Stars');
  await subscriber.field('Callback URL').fill(`${world.server.url}/stars`);
  await subscriber.button('Create').click();
  await subscriber.button('Send a test').waitFor();

  await runRadar(world.app);
  await subscriber.main.getByRole('link', { name: 'data.updated' }).click();
  await subscriber.expectText('"fullName": "synthetic/gamma"');
  const push = await eventually(() => JSON.parse(String(pushesTo('/stars')[0].body)));
  expect(push.repos.map((repo) => repo.fullName)).toEqual(['synthetic/gamma']);
});

test('an edit from a stale form keeps its text, shows what changed, and undoes nothing', async () => {
  const { email, client } = await world.addUser('Synthetic editor', { scopes: ['subscriptions:write'] });
  const urlOf = (path: string, password = 'hush') =>
    `${world.server.url.replace('//', `//me:${password}@`)}${path}`;
  const { id } = await client.createSubscription({
    body: { name: 'Everything', callbackUrl: urlOf('/old'), eventTypes: ['*'] },
  });
  const params = { id };
  const editor = await world.visitAs(email);
  await editor.open(`/pushes/${id}/edit`);
  await editor.field('Name').fill('Renamed');
  await client.updateSubscription({ params, body: { callbackUrl: urlOf('/new') } });
  await editor.button('Save').click();
  await editor.expectText('Not saved: this was changed after you loaded it');
  await editor.expectRefusal(409);
  await editor.expectText(urlOf('/new', '***'));
  await editor.button('Save').click();

  await editor.expectText('Articles are left out');
  await editor.expectText(urlOf('/new', '***'));
  await editor.checkWithAxe();
  await editor.button('Include articles').click();
  await editor.page.getByText('Articles are included from now on.').waitFor();
  expect(await client.getSubscription({ params })).toMatchObject({
    name: 'Renamed',
    callbackUrl: urlOf('/new'),
    withheldEventTypes: [],
    version: 4,
  });
});
