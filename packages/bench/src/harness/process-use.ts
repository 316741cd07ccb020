import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

const microsecondsPerTick = 10_000;

// A process may end between the listing and the read.
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

interface ProcessStat {
  pid: number;
  parent: number;
  ticks: number;
}

function statsOfTrees(roots: readonly number[]): ProcessStat[] {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => {
      const stat = readProc(`${name}/stat`);
      const fields = stat
        .slice(stat.lastIndexOf(')') + 2)
        .split(' ')
        .map(Number);
      // User and system time, its own and that of children that have ended.
      return {
        pid: Number(name),
        parent: fields[1] ?? 0,
        ticks: fields.slice(11, 15).reduce((sum, ticks) => sum + ticks, 0),
      };
    });
  const pids = new Set(roots);
  for (const pid of pids) for (const child of all) if (child.parent === pid) pids.add(child.pid);
  return all.filter(({ pid }) => pids.has(pid));
}

/** CPU time used so far by these processes and their descendants. */
export function cpuMicroseconds(roots: readonly number[]): number {
  return statsOfTrees(roots).reduce((sum, { ticks }) => sum + ticks * microsecondsPerTick, 0);
}

/** The name of a Node program's file, or else of the executable. */
export function programNameOf(pid: number): string {
  const script = readProc(`${pid}/cmdline`)
    .split('\0')
    .findLast((argument) => /\.[jt]s$/.test(argument));
  return script === undefined ? readProc(`${pid}/comm`).trim() : basename(script).slice(0, -3);
}

/** Their proportional set size, which counts shared pages once. */
export function memoryMegabytes(roots: readonly number[]): number {
  const kilobytes = statsOfTrees(roots).map(({ pid }) =>
    Number(/^Pss:\s+(\d+)/m.exec(readProc(`${pid}/smaps_rollup`))?.[1] ?? 0),
  );
  return kilobytes.reduce((sum, size) => sum + size, 0) / 1024;
}
