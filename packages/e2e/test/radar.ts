import type { ImportResult, ImportRow, Run } from '@sluice/contracts/public';
import { eventually, testCaller, type TestProcess } from '@sluice/testkit';

/** A start that includes the radar. */
type Radar = Pick<TestProcess, 'agent' | 'database'>;

const admin = testCaller({ role: 'admin' });

export async function importRows(radar: Radar, rows: ImportRow[]): Promise<ImportResult> {
  return (await radar.agent('radar', admin).post('/api/v1/radar/imports').send({ rows }).expect(200)).body;
}

export async function startRun(radar: Radar): Promise<Run> {
  return (await radar.agent('radar', admin).post('/api/v1/radar/runs').expect(202)).body;
}

export function waitForRun(
  radar: Radar,
  id: string,
  isReached = (run: Run) => run.status === 'completed',
): Promise<Run> {
  return eventually(async () => {
    const run: Run = (await radar.agent('radar', admin).get(`/api/v1/radar/runs/${id}`).expect(200)).body;
    if (!isReached(run)) throw new Error(`The run is at ${JSON.stringify(run)}`);
    return run;
  }, 120_000);
}

export async function runRadar(radar: Radar): Promise<Run> {
  return waitForRun(radar, (await startRun(radar)).id);
}

/**
 * Makes PostgreSQL refuse the commit of every weekly task, and returns the function that mends it. The task is
 * tried again when the clock passes the run's `resumesAt`, or when another run is requested.
 */
export async function failWeeklyTask(radar: Radar): Promise<() => Promise<unknown>> {
  const alter = (change: string) => radar.database('radar').query(`ALTER TABLE runs ${change}`);
  await alter(`ADD CONSTRAINT weekly_task_fails CHECK (stage <> 'done') NOT VALID`);
  return () => alter('DROP CONSTRAINT weekly_task_fails');
}
