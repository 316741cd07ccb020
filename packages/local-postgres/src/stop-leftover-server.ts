import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readPassword } from './prepare-cluster.ts';
import { probeServer, serverUrl } from './probe-server.ts';
import type { ServerFolder } from './server-folder.ts';

const PATIENCE_MS = 120_000;

/**
 * Ends the server that a killed owner left running. The pid on file is signalled only after the server on the
 * recorded port has proved to be this folder's: the pid may have been reused, or the folder may be a copy.
 */
export async function stopLeftoverServer(folder: ServerFolder): Promise<void> {
  const pidFile = join(folder.path, 'cluster', 'postmaster.pid');
  if (!existsSync(pidFile)) return;
  const [pid, ...rest] = (await readFile(pidFile, 'utf8')).split('\n');
  const url = serverUrl(await readPassword(folder), Number(rest[2]));
  const deadline = Date.now() + PATIENCE_MS;
  let signalled = false;

  while (existsSync(pidFile)) {
    const state = signalled ? 'busy' : await probeServer(url, folder.identity);
    // PostgreSQL takes its parent's pid for a stale lock, and still checks the old shared memory for users.
    if (state === 'absent' && existsSync(pidFile))
      return writeFile(pidFile, [process.pid, ...rest].join('\n'));
    if (state === 'ready') signalled = process.kill(Number(pid), 'SIGINT');
    if (Date.now() > deadline)
      throw new Error(`An earlier PostgreSQL (pid ${pid}) still uses ${folder.path}.`);
    await setTimeout(25);
  }
}
