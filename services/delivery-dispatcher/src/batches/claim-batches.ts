import type { Cadence } from '@sluice/contracts/core';
import type { PushMode, RepoScope } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';

/** A batch whose next segment is to be built, with its subscription's position. */
export interface DueBatch {
  endpointId: number;
  subscriptionId: string;
  accountId: string;
  eventIdStem: string;
  segmentsBuilt: number;
  filtersVersion: number;
  newestPeriod: Date | null;
  claimedUntil: Date;
  /** Batches with one key ask the feed the same question: their filters and the fields below are equal. */
  pageKey: string;
  mode: PushMode;
  cadence: Cadence;
  scopes: RepoScope[];
  deliveredRun: number;
  throughRun: number;
  watermark: Date | null;
  snapshotPeriod: Date | null;
  cursor: string | null;
}

/** Also the most accounts that the feed takes in one question. */
export const maxClaims = 1000;
const maxClaimsPerAccount = 100;

// The claim only spares other replicas the work. A segment built twice is stored once.
const claim = `
  UPDATE batches SET build_at = $2 FROM subscriptions
  WHERE subscriptions.endpoint_id = batches.endpoint_id AND batches.endpoint_id = ANY (ARRAY(
    SELECT endpoint_id FROM batches WHERE build_at <= $1 AND endpoint_id = ANY (ARRAY(
      SELECT endpoint_id FROM (
        SELECT endpoint_id, build_at, row_number() OVER (PARTITION BY account_id ORDER BY build_at) AS turn
        FROM batches JOIN endpoints ON endpoints.id = endpoint_id
        WHERE build_at <= $1 AND enabled AND NOT paused AND account_id <> ALL ($3)
      ) AS due
      WHERE turn <= ${maxClaimsPerAccount} ORDER BY turn, build_at LIMIT ${maxClaims}
    ))
    FOR NO KEY UPDATE SKIP LOCKED
  ))
  RETURNING batches.endpoint_id AS "endpointId", subscriptions.id AS "subscriptionId", account_id AS "accountId",
    event_id_stem AS "eventIdStem", segments_built AS "segmentsBuilt", filters_version AS "filtersVersion",
    build_at AS "claimedUntil", newest_period AS "newestPeriod", mode, cadence, scopes, delivered_run AS "deliveredRun",
    through_run AS "throughRun", watermark, snapshot_period AS "snapshotPeriod", cursor,
    encode(sha256(convert_to(ROW(
      resolved_filters, ARRAY(SELECT unnest(scopes) ORDER BY 1), mode, cadence, through_run, watermark, cursor,
      CASE mode WHEN 'batch' THEN delivered_run END, CASE WHEN cadence <> 'daily' THEN snapshot_period END
    )::text, 'UTF8')), 'base64') AS "pageKey"`;

/** Claims due batches until `until`, from the accounts in turn, by the key of the page that they can share. */
export async function claimBatches(
  sql: Sql,
  now: Date,
  until: Date,
  exceptAccountIds: string[],
): Promise<Map<string, DueBatch[]>> {
  const groups = new Map<string, DueBatch[]>();
  for (const batch of await sql.query<DueBatch>(claim, [now, until, exceptAccountIds])) {
    const group = groups.get(batch.pageKey);
    if (group) group.push(batch);
    else groups.set(batch.pageKey, [batch]);
  }
  return groups;
}
