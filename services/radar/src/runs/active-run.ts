import type { RunError, RunStage } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';
import { query, sql, type Statement } from '../statement.ts';

export type WorkStage = Exclude<RunStage, 'done'>;

const nextStages: Record<WorkStage, RunStage> = {
  waiting: 'collect',
  collect: 'daily',
  daily: 'monthly',
  monthly: 'weekly',
  weekly: 'done',
};

const maxErrorsKept = 100;

interface RunState {
  id: string;
  number: number;
  stage: WorkStage;
  /** The day that had just ended when the run started. */
  day: string;
  failures: number;
  collectedThrough: number;
  resumesAt: Date | null;
}

/**
 * The run whose turn it is. All of its work goes through the connection that holds the run lock, so a replica
 * that has lost the lock can write nothing more.
 */
export interface ActiveRun extends RunState {
  connection: Sql;
  inTransaction<Result>(work: () => Promise<Result>): Promise<Result>;
  update(assignments: Statement): Promise<void>;
  addErrors(errors: Pick<RunError, 'message' | 'fullName'>[], now: Date): Promise<void>;
  finishStage(now: Date): Promise<void>;
}

export async function findActiveRun(connection: Sql, yesterday: string): Promise<ActiveRun | undefined> {
  const [state] = await query<RunState>(
    connection,
    sql`
    SELECT id, number, stage, coalesce(day, ${yesterday}) AS day, failures, collected_through AS "collectedThrough",
      resumes_at AS "resumesAt"
    FROM runs WHERE status = 'running' ORDER BY number LIMIT 1`,
  );
  if (!state) return undefined;

  const update = async (assignments: Statement): Promise<void> => {
    await query(connection, sql`UPDATE runs SET ${assignments} WHERE id = ${state.id}`);
  };

  return {
    ...state,
    connection,
    update,
    async inTransaction(work) {
      await connection.query(`BEGIN; SET LOCAL work_mem = '64MB'`);
      try {
        const result = await work();
        await connection.query('COMMIT');
        return result;
      } catch (error) {
        await connection.query('ROLLBACK');
        throw error;
      }
    },
    async addErrors(errors, now) {
      if (errors.length === 0) return;
      const added = JSON.stringify(errors.map((error) => ({ ...error, stage: state.stage, at: now })));
      const newest = `$[last - ${maxErrorsKept - 1} to last]`;
      await update(sql`errors = jsonb_path_query_array(errors || ${added}::jsonb, ${newest}::jsonpath)`);
    },
    finishStage(now) {
      const stage = nextStages[state.stage];
      const isDone = stage === 'done';
      return update(sql`
        stage = ${stage}, day = ${state.day}, failures = 0, done = 0, total = 0, resumes_at = NULL,
        status = ${isDone ? 'completed' : 'running'}, finished_at = ${isDone ? now : null}`);
    },
  };
}
