import { randomUUID } from 'node:crypto';
import { mkdir, open, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export interface SetAside {
  /** A file that can be corrected and sent again. The reasons are beside it, in `<path>.reason.txt`. */
  path: string;
  /** One line for each fault. */
  reasons: string[];
}

/** One file an event. Sending an event twice does no harm, so several processes may share the folder unlocked. */
export interface OutboxFolder {
  /** Resolves once the events would survive a power cut. */
  add(bodies: Iterable<string>): Promise<number>;
  /** Oldest first. */
  pending(): Promise<string[]>;
  /** Undefined if another process has dealt with it. */
  read(name: string): Promise<string | undefined>;
  remove(name: string): Promise<void>;
  setAside(body: string, reasons: string[]): Promise<SetAside>;
}

let lastStamp = 0;

function newName(): string {
  lastStamp = Math.max(Date.now() * 1000, lastStamp + 1);
  return `${lastStamp}-${randomUUID().slice(0, 8)}.json`;
}

/** Under its own name a file is always whole. */
async function writeWhole(path: string, text: string): Promise<void> {
  await writeFile(`${path}.partial`, text, { flush: true, mode: 0o600 });
  await rename(`${path}.partial`, path);
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

function ignoreMissing(error: unknown): undefined {
  if (typeof error === 'object' && error !== null && 'code' in error && error.code === 'ENOENT')
    return undefined;
  throw error;
}

export function openOutboxFolder(root: string): OutboxFolder {
  const pendingDir = join(root, 'pending');
  const asideDir = join(root, 'set-aside');
  return {
    async add(bodies) {
      await mkdir(pendingDir, { recursive: true });
      let count = 0;
      for (const body of bodies) {
        await writeWhole(join(pendingDir, newName()), body);
        count += 1;
      }
      await syncFolder(pendingDir);
      return count;
    },
    async pending() {
      const names = (await readdir(pendingDir).catch(ignoreMissing)) ?? [];
      return names.filter((name) => name.endsWith('.json')).toSorted();
    },
    read: (name) => readFile(join(pendingDir, name), 'utf8').catch(ignoreMissing),
    remove: (name) => rm(join(pendingDir, name), { force: true }),
    async setAside(body, reasons) {
      await mkdir(asideDir, { recursive: true });
      const path = join(asideDir, newName());
      await writeWhole(`${path}.reason.txt`, `${reasons.join('\n')}\n`);
      await writeWhole(path, body);
      await syncFolder(asideDir);
      return { path, reasons };
    },
  };
}
