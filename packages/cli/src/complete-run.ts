import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@sluice/client';
import type { Run } from '@sluice/contracts/public';

/** Starts a radar run and waits for its end. `failurePrefix` opens the error of one that fails. */
export async function completeRun(
  admin: Client,
  { onProgress, failurePrefix = 'Run' }: { onProgress?: (run: Run) => void; failurePrefix?: string } = {},
): Promise<Run> {
  let run = await admin.startRun();
  // Every poll counts against the key's quota, so they thin out.
  for (let waitMs = 100; run.status === 'running'; waitMs = Math.min(waitMs * 1.5, 3000)) {
    onProgress?.(run);
    await sleep(waitMs);
    run = await admin.getRun({ params: { id: run.id } });
  }
  if (run.status === 'failed')
    throw new Error(`${failurePrefix} ${run.number} failed: ${run.errors.at(-1)?.message}`);
  return run;
}
