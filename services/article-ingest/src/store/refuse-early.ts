import type { Sql } from '@sluice/database';
import { ApiError } from '@sluice/service-kit';
import { openMinuteWindow } from '../keys/minute-window.ts';
import type { Known } from './batch.ts';

const statement = `
  SELECT id, per_minute, recent_use, EXISTS (SELECT FROM nonces WHERE key_id = $1 AND nonce = $2) AS is_spent
  FROM ingest_keys WHERE id = $1`;

/** Refuses what its batch would, without spending anything. The batch still decides on what passes. */
export async function refuseEarly(sql: Sql, keyId: string, nonce: string, nowMs: number): Promise<void> {
  const [key] = await sql.query<Known['keys'][number] & { is_spent: boolean }>(statement, [keyId, nonce]);
  if (!key) return;
  if (key.is_spent) throw new ApiError('nonce_reused');
  const window = openMinuteWindow(key.recent_use, key.per_minute, nowMs);
  const waitMs = window.spend();
  if (waitMs > 0 && !window.wasMoved)
    throw new ApiError('rate_limited', { retryAfterSeconds: waitMs / 1000 });
}
