import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { z } from 'zod';
import type { Run } from '../../harness/row.ts';
import { apiPath, upstreamBody } from './scenario.ts';

export const connections = 64;

const summarySchema = z.object({
  failed: z.int(),
  operations: z.int(),
  seconds: z.number(),
  /** The percentiles 0 to 99. */
  latenciesMs: z.array(z.number()),
});

/**
 * Calls the API with each key in turn, and checks every status and body. It uses wrk, because a generator in
 * Node costs nearly as much as the fastest sides and would share their cores.
 */
export async function loadCalls(origin: string, secrets: readonly string[], seconds: number): Promise<Run> {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-bench-'));
  try {
    await writeFile(join(folder, 'keys'), secrets.join('\n'));
    const { stdout } = await promisify(execFile)('wrk', [
      ...`--threads 1 --connections ${connections} --duration ${seconds}s --timeout 30s --script`.split(' '),
      join(import.meta.dirname, 'calls.lua'),
      `${origin}${apiPath}/today?city=7`,
      '--',
      join(folder, 'keys'),
      upstreamBody,
    ]);
    const { failed, ...run } = summarySchema.parse(JSON.parse(stdout.slice(stdout.lastIndexOf('{'))));
    if (failed > 0)
      throw new Error(`${origin} answered ${failed} of ${run.operations} calls wrongly or not at all`);
    return run;
  } finally {
    await rm(folder, { recursive: true });
  }
}
