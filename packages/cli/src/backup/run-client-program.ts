import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { findClientProgram } from '@sluice/local-postgres';

/** The password travels in the environment, since any user of the machine can read arguments. */
export async function runClientProgram(
  program: 'pg_dump' | 'pg_restore',
  database: { url: string; major: number },
  args: string[],
): Promise<void> {
  const url = new URL(database.url);
  const password = url.searchParams.get('password') || decodeURIComponent(url.password);
  const env = { ...process.env, ...(password && { PGPASSWORD: password }) };
  url.password = '';
  url.searchParams.delete('password');
  // pg reads a plus sign in the query as a space, and libpq does not.
  url.search = url.search.replaceAll('+', '%20');
  const common = ['--no-owner', '--no-privileges', '--no-comments', '--no-password', `--dbname=${url.href}`];
  const child = spawn(findClientProgram(program, database.major), [...common, ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const [errors] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  if (child.exitCode !== 0) throw new Error(errors.trim().split('\n')[0] || `${program} was interrupted`);
}
