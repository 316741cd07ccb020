import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { migrate, openDatabase, searchMigrations } from '@sluice/database';
import { createLogger } from '@sluice/service-kit';
import { createTestPlatform, eventually, startReceiver, testCaller } from '@sluice/testkit';
import { deliveryDispatcher } from './service.ts';

test("the first release's subscription and queue open whole, and its statements still run", async () => {
  const platform = await createTestPlatform({
    env: { SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.1', SLUICE_LOG_LEVEL: 'silent' },
  });
  const [url, logger] = [String(platform.env['DATABASE_URL']), createLogger('error')];
  const database = openDatabase({ url, schema: 'delivery', poolSize: 1, logger });
  const receiver = await startReceiver();
  const folder = await mkdtemp(join(tmpdir(), 'sluice-upgrade-'));
  const enqueueAsBefore = (eventId: string) =>
    database.query(`SELECT enqueue_messages($1, '{}', '[{"patterns": ["*"]}]', now())`, [
      JSON.stringify([{ eventId, event: 'a', repeatKey: eventId, route: 0, start: 0, bytes: 2 }]),
    ]);
  try {
    await cp(deliveryDispatcher.migrations, join(folder, 'delivery'), {
      recursive: true,
      filter: (path) => !path.endsWith('.sql') || /\/000[1-4]_/.test(path),
    });
    await migrate(url, 'delivery', [searchMigrations, pathToFileURL(join(folder, 'delivery'))], logger);
    await database.query(
      `WITH made AS (INSERT INTO endpoints (account_id, url, sealed_signing_key, ordered) VALUES ('acc', $1, $2, true) RETURNING id)
       INSERT INTO subscriptions (id, endpoint_id, account_id, name, callback_url, api_key_id, signing_key_prefix, event_types, created_at)
       SELECT 'sub', id, 'acc', 'Old', $1, 'key', '', '{*}', now() FROM made`,
      [receiver.url.replace('//', '//me:hush@'), platform.secrets.seal('key')],
    );
    await enqueueAsBefore('before');

    await migrate(url, 'delivery', [deliveryDispatcher.migrations], logger);
    await enqueueAsBefore('beside');
    const [{ answer }] = await database.query(
      "SELECT exchange('old', now(), now(), '{}', '[]', '{}', 10, 10) AS answer",
    );
    expect(answer.lanes).toMatchObject([
      {
        untried: [
          [1, 2],
          [2, 2],
        ],
      },
    ]);

    const agent = (await platform.start([deliveryDispatcher])).agent(
      'delivery-dispatcher',
      testCaller({ accountId: 'acc' }),
    );
    await eventually(() =>
      expect(
        receiver.requests.map(({ headers }) => [headers['x-webhook-id'], headers.authorization]),
      ).toEqual(['before', 'beside'].map((id) => [id, `Basic ${btoa('me:hush')}`])),
    );
    const search = async (q: string) =>
      (await agent.get('/api/v1/subscriptions').query({ q })).body.subscriptions;
    expect([await search('127.0.0.1'), await search('hush')]).toMatchObject([
      [{ name: 'Old', version: 1 }],
      [],
    ]);
  } finally {
    await Promise.all([platform.stop(), database.close(), receiver.close(), rm(folder, { recursive: true })]);
  }
});
