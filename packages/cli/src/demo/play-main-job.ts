import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { selfServiceScopes } from '@sluice/contracts/core';
import { completeRun } from '../complete-run.ts';
import type { DemoReceiver } from './demo-receiver.ts';
import { heading, step } from './narrate.ts';
import { callApi, createDemoUser, sendArticles, type DemoUser, type Instance } from './platform-steps.ts';
import { syntheticArticles } from './synthetic-articles.ts';
import { syntheticHistory } from './synthetic-history.ts';
import { weatherOpenapi } from './weather-api.ts';

export interface Stage extends Instance {
  upstreamUrl: string;
  receiver: DemoReceiver;
}

async function playAccess({ url, admin, upstreamUrl }: Stage, caller: DemoUser): Promise<void> {
  heading('1. Access to an API');
  const body = {
    slug: 'weather',
    name: 'Synthetic weather',
    description: weatherOpenapi.info.description,
    access: 'approval',
    upstreams: { production: upstreamUrl },
    openapi: weatherOpenapi,
  } as const;
  const api = await step(
    'The admin publishes an API that needs approval.',
    admin.createApi({ body }),
    'id',
    'slug',
    'access',
  );
  async function call(text: string, expectedStatus: number): Promise<void> {
    const { status } = await step(text, callApi(url, caller.key, 'weather/forecast?city=Lisbon'));
    assert.equal(status, expectedStatus, `Expected ${expectedStatus}, got ${status}.`);
  }

  await call('A caller with a key calls GET /apis/weather/forecast, and is refused.', 403);
  const application = {
    keyId: caller.key.id,
    apiId: api.id,
    reason: 'Forecasts for a synthetic travel app.',
    validity: 'permanent',
    dailyQuota: 100,
  } as const;
  const { id } = await step(
    'The caller applies for 100 calls a day.',
    caller.client.createAccessRequest({ body: application }),
    'id',
    'status',
    'dailyQuota',
  );
  await step(
    'The admin approves 2 a day.',
    admin.approveAccessRequest({ params: { id }, body: { dailyQuota: 2 } }),
    'status',
    'approvedDailyQuota',
    'subscriptionId',
  );
  await call('The first call reaches the upstream.', 200);
  await call('So does the second.', 200);
  await call('The third is over the quota.', 429);
}

async function playPush({ admin, receiver }: Stage, subscriber: DemoUser): Promise<void> {
  heading('2. A signed push of rankings');
  const subscribing = subscriber.client.createSubscription({
    body: {
      name: 'Daily stars',
      callbackUrl: `${receiver.url}/rankings`,
      scopes: ['repos.stats', 'repos.rankings'],
    },
  });
  const { signingKey } = await step(
    'A subscriber registers a callback.',
    subscribing,
    'id',
    'callbackUrl',
    'mode',
    'watermark',
  );
  assert.ok(signingKey);
  const pushed = receiver.firstPush(signingKey);
  const { today } = await admin.getAccessOverview();
  await step(
    'The admin imports synthetic star history.',
    admin.importHistory({ body: { rows: syntheticHistory(today, 3, 14) } }),
  );
  await step('The admin starts a run, which ranks it.', completeRun(admin), 'id', 'status', 'progress');
  const late = sleep(60_000, undefined, { ref: false }).then(() =>
    assert.fail('No push came within a minute.'),
  );
  await step('The receiver gets a push and verifies its signature.', Promise.race([pushed, late]), 'payload');
}

async function playIngest({ url, admin }: Stage): Promise<void> {
  heading('3. Articles from a partner');
  const key = await step(
    'The admin makes an ingest key.',
    admin.createIngestKey({ body: { name: 'Synthetic partner' } }),
    'id',
    'name',
  );
  const articles = syntheticArticles(Date.now()).slice(0, 1);
  assert.equal(
    (await step('The partner sends a signed article.', sendArticles(url, key, articles))).created,
    1,
  );
  assert.equal(
    (await step('The same article again is a duplicate.', sendArticles(url, key, articles))).duplicate,
    1,
  );
}

/** The main job, through the gateway, with each answer printed. Gives the account that played the caller. */
export async function playMainJob(stage: Stage): Promise<DemoUser> {
  const caller = await createDemoUser(stage, 'caller', [...selfServiceScopes, 'subscriptions:write']);
  await playAccess(stage, caller);
  await playPush(stage, caller);
  await playIngest(stage);
  return caller;
}
