import { access } from 'node:fs/promises';
import { resolve } from 'node:path';
import { markSetUp, secretsPath } from '@sluice/service-host';
import type { Environment } from '@sluice/service-kit';
import { dataDirOf, openDataFolder } from '../embedded/data-folder.ts';
import { describeDatabase } from './describe-database.ts';
import { runClientProgram } from './run-client-program.ts';

/** One transaction into an empty database, so a bad file leaves nothing and no data is ever overwritten. */
async function load(file: string, url: string): Promise<void> {
  const { major, hasTables } = await describeDatabase(url);
  if (hasTables) {
    throw new Error(
      'The database has tables already. Set SLUICE_DATA_DIR to a new folder, or DATABASE_URL to an empty database.',
    );
  }
  await runClientProgram('pg_restore', { url, major }, ['--single-transaction', resolve(file)]);
}

export async function restore(file: string, env: Environment): Promise<void> {
  await access(file);
  if (env['DATABASE_URL']) {
    await load(file, env['DATABASE_URL']);
    console.log(`Restored ${file}. Start Sluice with the SLUICE_SECRET that it had before.`);
    return;
  }
  const dataDir = dataDirOf(env);
  const folder = await openDataFolder(env);
  try {
    await load(file, folder.databaseUrl);
    await markSetUp(dataDir);
  } finally {
    await folder.close();
  }
  console.log(
    `Restored ${file}. Put the old secrets.env at ${secretsPath(dataDir)}, or set SLUICE_SECRET, and start.`,
  );
}
