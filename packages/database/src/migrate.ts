import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Logger } from '@sluice/service-kit';
import { runner } from 'node-pg-migrate';
import { assertOwnSession } from './assert-own-session.ts';
import { connectOnce, prepareSession } from './connection.ts';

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
  const dbClient = await connectOnce(url, schema);
  try {
    await assertOwnSession(dbClient, url);
    await prepareSession(dbClient, schema);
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
