import type { InputOf } from '@sluice/client';
import { selfServiceScopes } from '@sluice/contracts/core';
import type { PublishedApi } from '@sluice/contracts/public';
import { callApi, createDemoUser, type DemoUser } from './platform-steps.ts';
import type { Stage } from './play-main-job.ts';
import { weatherOpenapi } from './weather-api.ts';

type Listing = Pick<InputOf<'createApi'>['body'], 'slug' | 'name' | 'description' | 'access'>;

const catalogue: Listing[] = [
  {
    slug: 'status',
    name: 'Service status',
    access: 'open',
    description: 'Synthetic. Open to anyone, with no key.',
  },
  {
    slug: 'geocoding',
    name: 'Geocoding',
    access: 'key',
    description: 'Synthetic. Any live key may call it.',
  },
  {
    slug: 'exchange-rates',
    name: 'Exchange rates',
    access: 'approval',
    description: 'Synthetic. The caller has an active subscription.',
  },
  {
    slug: 'shipping',
    name: 'Shipping quotes',
    access: 'approval',
    description: "Synthetic. The caller's request waits for review.",
  },
  {
    slug: 'air-quality',
    name: '空气质量查询',
    access: 'approval',
    description: '合成示例。调用方的订阅已被冻结。',
  },
  {
    slug: 'invoices',
    name: 'Invoices',
    access: 'approval',
    description: 'Synthetic. Nobody has applied yet.',
  },
];

async function populateAccess(stage: Stage, owner: DemoUser, caller: DemoUser): Promise<void> {
  const team = await stage.admin.createTeam({
    body: {
      name: 'Synthetic platform team',
      memberIds: [owner.key.accountId],
      upstreamCidrs: ['127.0.0.0/8'],
    },
  });
  const upstreams = { production: stage.upstreamUrl, staging: stage.upstreamUrl };
  const apis = new Map<string, PublishedApi>();
  for (const listing of catalogue) {
    apis.set(
      listing.slug,
      await owner.client.createApi({
        body: { ...listing, teamId: team.id, upstreams, openapi: weatherOpenapi },
      }),
    );
  }

  const { today } = await caller.client.getAccessOverview();
  const validity = { startDate: today, endDate: `${Number(today.slice(0, 4)) + 1}-06-30` };
  async function apply(slug: string): Promise<{ params: { id: string } }> {
    const body = {
      keyId: caller.key.id,
      apiId: apis.get(slug)?.id ?? '',
      reason: 'For a synthetic travel app.',
      validity,
      dailyQuota: 500,
    };
    return { params: { id: (await caller.client.createAccessRequest({ body })).id } };
  }
  await apply('shipping');
  await owner.client.approveAccessRequest(await apply('exchange-rates'));
  const { subscriptionId } = await owner.client.approveAccessRequest(await apply('air-quality'));
  await owner.client.freezeAccessSubscription({ params: { id: subscriptionId ?? '' } });

  for (let call = 1; call <= 120; call += 1) {
    await callApi(
      stage.url,
      caller.key,
      `${call % 3 === 0 ? 'geocoding' : 'exchange-rates'}/${call % 17 === 0 ? 'missing' : 'forecast'}`,
    );
  }
}

async function populatePushes({ admin, receiver }: Stage, subscriber: DemoUser): Promise<void> {
  await subscriber.client.createSubscription({
    body: {
      name: 'Orders and articles',
      callbackUrl: `${receiver.url}/events`,
      eventTypes: ['order.*', 'article.*'],
    },
  });
  await subscriber.client.createSubscription({
    body: {
      name: 'A receiver that is down',
      callbackUrl: `${receiver.url}/down`,
      eventTypes: ['order.paid'],
    },
  });
  const events = [1, 2, 3].map((number) => ({
    type: 'order.paid',
    audience: 'all' as const,
    data: { orderId: `synthetic-${number}` },
  }));
  await admin.publishEvents({ body: { events } });
}

/** Fills a demo instance with something to see on every console page. Gives the account that owns the APIs. */
export async function populate(stage: Stage, caller: DemoUser): Promise<DemoUser> {
  const owner = await createDemoUser(stage, 'owner', [...selfServiceScopes]);
  await populateAccess(stage, owner, caller);
  await populatePushes(stage, caller);
  return owner;
}
