import { spawn } from 'node:child_process';
import type { ChildProcess } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ServerFolder } from './server-folder.ts';

/** Runs one of PostgreSQL's programs as the folder's account, writing to a fresh log in the folder. */
export function spawnProgram(folder: ServerFolder, program: string, args: string[]): ChildProcess {
  const log = openSync(join(folder.path, 'server.log'), 'w', 0o600);
  try {
    return spawn(program, args, {
      ...folder.account,
      cwd: '/',
      env: { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' },
      // In its own process group, so that Ctrl-C lets the services drain before their database goes.
      detached: true,
      stdio: ['ignore', log, log, folder.descriptor],
    });
  } finally {
    closeSync(log);
  }
}

/** An error that carries the log's line about why the last program gave up. */
export function failureFromLog(folder: ServerFolder, what: string): Error {
  const path = join(folder.path, 'server.log');
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const cause = lines.find((line) => /FATAL|PANIC|error|could not/.test(line)) ?? lines.at(-1);
  return new Error(`${what}: ${cause} (see ${path})`);
}
