import type { ApiState, GrantState } from '@sluice/contracts/events';
import type { Database, Sql } from '@sluice/database';
import type { Changes } from '../changes/index.ts';

export interface States {
  apis?: readonly ApiState[];
  grants?: readonly GrantState[];
}

/** Stores the states that are newer than those held, and resolves once every replica obeys them. */
export type ApplyStates = (states: States) => Promise<void>;

// Rows are written in the order of their ids, so that two batches cannot deadlock. An equal version replaces a state
// that an earlier release stored without the field that it did not know.
const upsertApis = `
  INSERT INTO published_apis AS held (id, version, deleted, slug, name, state)
  SELECT DISTINCT ON (id) id, version, deleted, slug, name, state
  FROM jsonb_array_elements($1) AS state,
    jsonb_to_record(state) AS api (id text, version integer, deleted boolean, slug text, name text)
  ORDER BY id, version DESC, state ? 'separateUpstreams' DESC
  ON CONFLICT (id) DO UPDATE SET version = excluded.version, deleted = excluded.deleted, slug = excluded.slug,
    name = excluded.name, state = excluded.state, applied_at = excluded.applied_at
  WHERE (held.version, held.state ? 'separateUpstreams') < (excluded.version, excluded.state ? 'separateUpstreams')
  RETURNING id`;

const upsertGrants = `
  INSERT INTO grants AS held (id, version, api_id, key_id, status, start_date, end_date, daily_quota, count_epoch)
  SELECT DISTINCT ON (id) * FROM jsonb_to_recordset($1) AS given (id text, version integer, "apiId" text,
    "keyId" text, status text, "startDate" date, "endDate" date, "dailyQuota" integer, "countEpoch" integer)
  ORDER BY id, version DESC
  ON CONFLICT (id) DO UPDATE SET version = excluded.version, status = excluded.status,
    start_date = excluded.start_date, end_date = excluded.end_date, daily_quota = excluded.daily_quota,
    count_epoch = excluded.count_epoch
  WHERE held.version < excluded.version
  RETURNING key_id AS id`;

async function upsert(sql: Sql, statement: string, states: readonly unknown[] = []): Promise<string[]> {
  if (states.length === 0) return [];
  return (await sql.query<{ id: string }>(statement, [JSON.stringify(states)])).map((row) => row.id);
}

export function createApplyStates(database: Database, changes: Changes): ApplyStates {
  return async ({ apis, grants }) => {
    const subjects = await database.transaction(async (sql) => {
      const apiIds = await upsert(sql, upsertApis, apis);
      const keyIds = await upsert(sql, upsertGrants, grants);
      if (apiIds.length + keyIds.length > 0) await changes.record(sql, { apiIds, keyIds });
      return { apiIds, keyIds };
    });
    // Also when nothing was new: whoever stored these states first may not have announced them yet.
    await changes.announce(subjects);
  };
}
