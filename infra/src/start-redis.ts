import { findFreePort } from '@sluice/local-postgres';
import type { ManagedProcess } from './manage-process.ts';
import { manageStore } from './manage-store.ts';

export interface RedisOptions {
  port?: number;
  /** With a folder Redis keeps its data across restarts; without one every start is empty. */
  dataDir?: string;
  /** Further arguments of redis-server, which win over the defaults. */
  args?: string[];
}

export interface LocalRedis extends ManagedProcess {
  url: string;
  port: number;
}

export async function startRedis({ dataDir, args = [], ...options }: RedisOptions = {}): Promise<LocalRedis> {
  const port = options.port ?? (await findFreePort());
  const settings = { bind: '127.0.0.1', port, save: '', appendonly: dataDir === undefined ? 'no' : 'yes' };
  const server = await manageStore(dataDir, (dir) => ({
    name: 'Redis',
    command: 'redis-server',
    args: [
      ...Object.entries({ ...settings, dir }).flatMap(([name, value]) => [`--${name}`, String(value)]),
      ...args,
    ],
    isReady: (log) => log.includes('Ready to accept connections'),
  }));
  return { ...server, url: `redis://127.0.0.1:${port}`, port };
}
