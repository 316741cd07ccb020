import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { StartupError, type Logger } from '@sluice/service-kit';
import { runner } from 'node-pg-migrate';
import pg from 'pg';
import { connectionConfig } from './database.ts';

/**
 * Applies folders of SQL migrations to one schema. Each folder has a history table of its own, so that a
 * shared package and a service can both add migrations. Replicas that start together wait for one another.
 */
export async function migrate(
  url: string,
  schema: string,
  folders: readonly URL[],
  logger: Logger,
): Promise<void> {
  const dbClient = new pg.Client(connectionConfig(url, schema));
  await dbClient.connect().catch((error: unknown) => {
    throw new StartupError(`Cannot reach PostgreSQL at DATABASE_URL: ${String(error)}`);
  });
  try {
    for (const dir of folders.map((folder) => fileURLToPath(folder))) {
      await runner({
        dbClient,
        dir,
        schema,
        createSchema: true,
        migrationsTable: `migrations_${basename(dir)}`,
        direction: 'up',
        singleTransaction: true,
        advisoryLockMode: 'wait',
        log: (message) => logger.debug(message),
      });
    }
  } finally {
    await dbClient.end();
  }
}
