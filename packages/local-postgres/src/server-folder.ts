import { execFileSync } from 'node:child_process';
import { chmod, mkdir, open, stat } from 'node:fs/promises';
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

export interface Account {
  uid: number;
  gid: number;
}

/** The folder that holds one server's cluster, password and log. */
export interface ServerFolder {
  path: string;
  /** The same folder as PostgreSQL's programs must name it. They get `descriptor` as descriptor 3. */
  pathForServer: string;
  descriptor: number;
  /** Survives a rename and differs in a copy. */
  identity: string;
  /** Who runs the server when this process is root, which PostgreSQL refuses to be. */
  account: Account | undefined;
  close(): Promise<void>;
}

function findUnprivilegedAccount(clusterPath: string): Account {
  const owner = existsSync(clusterPath) ? statSync(clusterPath) : undefined;
  if (owner && owner.uid !== 0) return { uid: owner.uid, gid: owner.gid };
  const idOfNobody = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']).toString());
  return { uid: idOfNobody('-u'), gid: idOfNobody('-g') };
}

export async function openServerFolder(dataDir: string): Promise<ServerFolder> {
  const path = resolve(dataDir);
  await mkdir(path, { recursive: true, mode: 0o700 });
  const account = process.getuid?.() === 0 ? findUnprivilegedAccount(join(path, 'cluster')) : undefined;
  if (account) await chmod(path, 0o711);
  const { dev, ino } = await stat(path);
  const handle = await open(path);
  return {
    path,
    // An inherited descriptor reaches the folder even when a parent such as /root is closed to the account.
    pathForServer: account && process.platform === 'linux' ? '/proc/self/fd/3' : path,
    descriptor: handle.fd,
    identity: `sluice-${dev}-${ino}`,
    account,
    close: () => handle.close(),
  };
}
