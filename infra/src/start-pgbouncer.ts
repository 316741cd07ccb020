import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findFreePort } from '@sluice/local-postgres';
import type { ManagedProcess } from './manage-process.ts';
import { manageStore } from './manage-store.ts';

/** PgBouncer on loopback, before the database at this URL. `settings` are further lines of its configuration. */
export async function startPgBouncer(
  databaseUrl: string,
  settings: string[],
): Promise<ManagedProcess & { url: string }> {
  const url = new URL(databaseUrl);
  const port = await findFreePort();
  const configuration = (folder: string): string[] => [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users.txt')}`,
    // It refuses to run as root.
    ...(process.getuid?.() === 0 ? ['user = nobody'] : []),
    ...settings,
  ];
  const server = await manageStore(
    undefined,
    (folder) => ({
      name: 'PgBouncer',
      command: 'pgbouncer',
      args: [join(folder, 'pgbouncer.ini')],
      env: { PATH: `${process.env['PATH']}:/usr/sbin` },
      isReady: (log) => log.includes('process up'),
    }),
    async (folder) => {
      await writeFile(join(folder, 'users.txt'), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
      await writeFile(join(folder, 'pgbouncer.ini'), `${configuration(folder).join('\n')}\n`);
    },
  );
  return { ...server, url: Object.assign(new URL(url), { port }).href };
}
