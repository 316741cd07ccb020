import { randomUUID } from 'node:crypto';
import { outcomeOf } from './http.ts';
import { noLimits, type World } from './world.ts';

/** A new caller applies, and is approved. */
export async function approveCaller(world: World, gatewayUrl: string, dailyQuota: number) {
  const admin = world.clientOf(gatewayUrl);
  const account = await admin.createAccount({
    body: { email: `${randomUUID()}@sluice.test`, name: 'Caller' },
  });
  const key = await admin.createKey({
    body: { accountId: account.id, name: 'Caller', scopes: ['account:manage'], ...noLimits },
  });
  const request = await world.clientOf(gatewayUrl, key.secret).createAccessRequest({
    body: { keyId: key.id, apiId: world.api.id, reason: 'Drill', validity: 'permanent', dailyQuota },
  });
  const { subscriptionId } = await admin.approveAccessRequest({ params: { id: request.id } });
  return {
    id: String(subscriptionId),
    accessRequestId: request.id,
    keyId: key.id,
    secret: key.secret,
    slug: world.api.slug,
  };
}

export type Grant = Awaited<ReturnType<typeof approveCaller>>;

/** The upstream sees the path `/<label>/<grant id>`. */
export function callApi(gatewayUrl: string, grant: Grant, label: string): Promise<string> {
  return outcomeOf(`${gatewayUrl}/apis/${grant.slug}/${label}/${grant.id}`, {
    headers: { authorization: `Bearer ${grant.secret}` },
  });
}
