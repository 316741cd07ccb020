import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { secretsPath } from '@sluice/service-host';
import type { Environment } from '@sluice/service-kit';
import { dataDirOf, withDatabase } from '../embedded/data-folder.ts';
import { describeDatabase } from './describe-database.ts';
import { runClientProgram } from './run-client-program.ts';

/** The file gets its name only once it is whole. */
export async function backUp(file: string, given: Environment): Promise<void> {
  if (existsSync(file)) throw new Error(`${file} exists already. Name a new file.`);
  const draft = `${file}.partial`;
  await withDatabase(given, async ({ DATABASE_URL: url }) => {
    const { major, hasTables } = await describeDatabase(url);
    if (!hasTables) throw new Error('The database is empty, so there is nothing to back up.');
    await writeFile(draft, '', { mode: 0o600 });
    try {
      await runClientProgram('pg_dump', { url, major }, ['--format=custom', `--file=${draft}`]);
      await rename(draft, file);
    } finally {
      await rm(draft, { force: true });
    }
  });
  const secret = given['SLUICE_SECRET'] ? 'SLUICE_SECRET' : secretsPath(dataDirOf(given));
  console.log(`Wrote ${file}. Restoring it also needs ${secret}: keep a copy in another place.`);
}
