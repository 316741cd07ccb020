import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { manageProcess } from './manage-process.ts';
import type { ManagedProcess, ProcessPlan } from './manage-process.ts';

/**
 * A server with a data folder, started at once. Without `dataDir` the folder is temporary: every stop removes
 * it, so the next start is empty. `prepare` runs before each start.
 */
export async function manageStore(
  dataDir: string | undefined,
  plan: (folder: string) => Omit<ProcessPlan, 'logPath'>,
  prepare?: (folder: string) => Promise<void>,
): Promise<ManagedProcess> {
  const folder = resolve(dataDir ?? join(tmpdir(), `sluice-store-${randomUUID()}`));
  const server = manageProcess({ ...plan(folder), logPath: join(folder, 'server.log') });

  async function stop(signal?: NodeJS.Signals): Promise<void> {
    await server.stop(signal);
    if (dataDir === undefined) await rm(folder, { recursive: true, force: true });
  }

  async function start(): Promise<void> {
    if (server.pid() !== undefined) return;
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await prepare?.(folder);
      await server.start();
    } catch (error) {
      await stop();
      throw error;
    }
  }

  await start();
  return { ...server, start, stop };
}
