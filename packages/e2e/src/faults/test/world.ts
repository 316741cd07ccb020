import { randomUUID } from 'node:crypto';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createClient } from '@sluice/client';
import { verifyPush } from '@sluice/client/pushes';
import { scopeSchema } from '@sluice/contracts/core';
import { startStack, type Stack } from '@sluice/infra/stack';
import { eventually, startReceiver } from '@sluice/testkit';
import { noonZone } from '../../../test/noon-zone.ts';
import { connectToKafka } from './kafka-client.ts';

/** For everything that must happen by itself. Only a broken system comes near it. */
export const patienceMs = 180_000;
export const answerTimeoutMs = 20_000;
export const noLimits = { perMinute: 1_000_000, perDay: 100_000_000 };

const keptLogs = new URL('../../../../../.drill-logs/', import.meta.url);

type OnStop = (step: () => unknown) => void;

async function populate({ url: baseUrl, env }: Stack, upstreamUrl: string, receiverUrl: string) {
  const [name, slug] = ['Drill', `drill-${randomUUID()}`];
  const adminKey = await createClient({ baseUrl, key: env.SLUICE_ADMIN_KEY }).createKey({
    body: { name, scopes: scopeSchema.options, ...noLimits },
  });
  const admin = createClient({ baseUrl, key: adminKey.secret });
  const api = await admin.createApi({
    body: { slug, name, access: 'approval', upstreams: { production: upstreamUrl } },
  });
  const ingestKey = await admin.createIngestKey({ body: { name, perMinute: 100_000 } });
  const subscribed = { name, callbackUrl: `${receiverUrl}/${slug}` };
  const { signingKey } = await admin.createSubscription({ body: { ...subscribed, scopes: ['repos.stats'] } });
  await admin.createSubscription({ body: { ...subscribed, eventTypes: ['drill.*', 'article.*'] } });
  const idleSubscription = await admin.createSubscription({
    body: { name, callbackUrl: `${receiverUrl}/idle`, eventTypes: ['never.sent'] },
  });
  return { admin, adminKey, api, ingestKey, signingKey, idleSubscription };
}

async function assemble(onStop: OnStop) {
  const [upstream, receiver] = [await startReceiver(), await startReceiver()];
  onStop(() => Promise.all([upstream.close(), receiver.close()]));
  const stack = await startStack({
    replicas: 2,
    env: { SLUICE_TIMEZONE: noonZone(), SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.1/32' },
  });
  onStop(() => stack.stop());
  onStop(async () => {
    await rm(keptLogs, { recursive: true, force: true });
    await cp(join(stack.dataDir, 'logs'), keptLogs, { recursive: true });
  });
  const bus = connectToKafka(stack.env);
  onStop(() => bus.close());

  // A slow machine can lose an answer here too. What an abandoned attempt made is then ignored.
  const made = await eventually(() => populate(stack, upstream.url, receiver.url), patienceMs);
  // No repeats, so that each lost answer is seen.
  const clientOf = (baseUrl: string, key = made.adminKey.secret) =>
    createClient({ baseUrl, key, retries: 0, timeoutMs: answerTimeoutMs });

  /** By id, in order of first arrival, as a subscriber that drops repeats would keep them. */
  const pushes = new Map<string, any>();
  const repeatedPushes: string[] = [];
  receiver.respond = (received, response) => {
    if (received.url === `/${made.api.slug}`) {
      const { id, payload } = verifyPush(received, { signingKey: made.signingKey });
      if (pushes.has(id)) repeatedPushes.push(id);
      else pushes.set(id, payload);
    }
    response.end();
  };

  return { ...made, stack, bus, upstream, pushes, repeatedPushes, clientOf };
}

/** Two replicas of each service on stores of their own, with an API, an article sender and two subscribers. */
export async function startWorld() {
  const steps: (() => unknown)[] = [];
  async function stop() {
    const step = steps.pop();
    if (step) await Promise.resolve().then(step).finally(stop);
  }
  try {
    return { ...(await assemble((step) => void steps.push(step))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

export type World = Awaited<ReturnType<typeof startWorld>>;
