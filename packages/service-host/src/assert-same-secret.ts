import type { Database } from '@sluice/database';
import { StartupError, type Secrets } from '@sluice/service-kit';

export const hostMigrations = new URL('../migrations/host/', import.meta.url);

/** Under another secret nothing sealed would open, so the start stops before any call or push can fail. */
export async function assertSameSecret(database: Database, secrets: Secrets): Promise<void> {
  const fingerprint = secrets.derive('fingerprint').toString('hex');
  await database.query('INSERT INTO platform_secret (fingerprint) VALUES ($1) ON CONFLICT DO NOTHING', [
    fingerprint,
  ]);
  const same = await database.query('SELECT 1 FROM platform_secret WHERE fingerprint = $1', [fingerprint]);
  if (same.length === 0)
    throw new StartupError('Bad setting SLUICE_SECRET: this database was set up with another one');
}
