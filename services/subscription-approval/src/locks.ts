import type { Change } from './change.ts';

// A change takes its locks in the order of this file, so two changes never wait for each other.

/** A team's change takes it alone and an API's change shares it, so no API misses its team's new ranges. */
export async function lockTeams({ tx }: Change, mode: 'alone' | 'shared'): Promise<void> {
  if (mode === 'alone')
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('approval:teams', 0))`;
  else await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(hashtextextended('approval:teams', 0))`;
}

export async function lockApi({ tx }: Change, apiId: string): Promise<void> {
  await tx.$executeRaw`SELECT FROM apis WHERE id = ${apiId} FOR UPDATE`;
}

/**
 * Puts the actions on one key's access to one API in a row, and keeps the API and its owners as they are
 * meanwhile. The last statement shuts out the hourly job, which takes row locks only.
 */
export async function lockAccess(
  { tx }: Change,
  { apiId, keyId }: { apiId: string; keyId: string },
): Promise<void> {
  await tx.$executeRaw`SELECT FROM apis WHERE id = ${apiId} FOR SHARE`;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${`approval:${apiId}:${keyId}`}, 0))`;
  await tx.$executeRaw`
    SELECT FROM access_subscriptions
    WHERE key_id = ${keyId} AND api_id = ${apiId} AND status IN ('pending', 'active', 'frozen') FOR UPDATE`;
}
