import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { findClientProgram } from '@sluice/local-postgres';
import pg from 'pg';

export interface DatabaseFacts {
  major: number;
  hasTables: boolean;
}

export async function describeDatabase(url: string): Promise<DatabaseFacts> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((cause: unknown) => {
    throw new Error(`Cannot reach PostgreSQL at DATABASE_URL: ${String(cause)}`);
  });
  const { rows } = await client
    .query<DatabaseFacts>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
              EXISTS (SELECT FROM pg_stat_user_tables) AS "hasTables"`,
    )
    .finally(() => client.end());
  return { major: 0, hasTables: false, ...rows[0] };
}

/** The password travels in the environment, since any user of the machine can read arguments. */
export async function runClientProgram(
  program: 'pg_dump' | 'pg_restore',
  database: { url: string; major: number },
  args: string[],
): Promise<void> {
  const url = new URL(database.url);
  const env = { ...process.env, ...(url.password && { PGPASSWORD: decodeURIComponent(url.password) }) };
  url.password = '';
  const common = ['--no-owner', '--no-privileges', '--no-comments', '--no-password', `--dbname=${url.href}`];
  const child = spawn(findClientProgram(program, database.major), [...common, ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [errors] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new Error(errors.trim().split('\n')[0] || `${program} was interrupted`);
}
