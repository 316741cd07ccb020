import type { Sql } from '@sluice/database';

// The planner settings keep plans that were prepared on empty tables right for full ones.
const statement = `
  SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
    set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
    pg_advisory_xact_lock(hashtextextended(current_schema() || ':writers', 0))`;

/**
 * Batches of all replicas take turns. Any two events may name one article through any chain of ids and URLs,
 * so finer locks could not be known in advance; with a single one there is no deadlock and nothing to retry.
 */
export async function lockWriters(sql: Sql): Promise<void> {
  await sql.query(statement, [], 'lock-writers');
}
