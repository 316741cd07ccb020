import { deliveryRequested, rankingCompleted } from '@sluice/contracts/events';
import { getCompletedRun } from '@sluice/contracts/internal';
import type { Sql } from '@sluice/database';
import { consume, type Consumer } from '@sluice/messaging';
import { createReconciler, isUnavailable, unlessRouteMissing } from '@sluice/service-kit';
import type { Dependencies, Follower } from '../dependencies.ts';
import { lockEndpoints, restartEndpoints } from '../queue/lock-endpoints.ts';

/** How long the requests of an announced run may take before they count as lost. */
const requestsDueMs = 60_000;

const recordRanking = `
  INSERT INTO runs (number, daily_ranked, weekly_ranked) VALUES ($1, $2, $3)
  ON CONFLICT (number) DO UPDATE SET daily_ranked = runs.daily_ranked OR $2, weekly_ranked = runs.weekly_ranked OR $3
  RETURNING daily_ranked AND weekly_ranked AND NOT announced AS "isDue"`;

const selectHeard = `
  SELECT coalesce(max(number), 0) AS ranked, (SELECT coalesce(max(requested_run), 0) FROM subscriptions) AS requested
  FROM runs WHERE daily_ranked AND weekly_ranked`;

const announceOnce = `
  INSERT INTO runs VALUES ($1, true, true, true, $2)
  ON CONFLICT (number) DO UPDATE SET daily_ranked = true, weekly_ranked = true, announced = true, announced_at = $2
  WHERE NOT runs.announced RETURNING 1`;

// A request from after the backup that was restored names a run that has not been announced.
const raiseRequestedRuns = `
  UPDATE subscriptions SET requested_run = asked.run FROM (
    SELECT id, max(run) AS run FROM unnest($1::text[], $2::integer[]) AS request (id, run)
    WHERE run IN (SELECT number FROM runs WHERE announced) GROUP BY id
  ) AS asked
  WHERE subscriptions.id = asked.id AND mode IS NOT NULL AND requested_run < asked.run
  RETURNING endpoint_id AS id`;

const selectUnrequested = `
  SELECT id AS "subscriptionId", number AS "runNumber"
  FROM subscriptions, (SELECT * FROM runs WHERE announced_at < $1 ORDER BY number DESC LIMIT 1) AS run
  WHERE mode IS NOT NULL AND requested_run < number AND created_at < announced_at`;

interface DeliveryRequest {
  subscriptionId: string;
  runNumber: number;
}

async function idsOf(sql: Sql, query: string, values: unknown[]): Promise<number[]> {
  return (await sql.query<{ id: number }>(query, values)).map(({ id }) => id);
}

/** Resolves to the number of subscriptions for which the request was new. */
function openBatches({ database, clock }: Dependencies, requests: DeliveryRequest[]): Promise<number> {
  return database.transaction(async (sql) => {
    const ids = requests.map(({ subscriptionId }) => subscriptionId);
    await lockEndpoints(
      sql,
      await idsOf(sql, 'SELECT endpoint_id AS id FROM subscriptions WHERE id = ANY ($1)', [ids]),
    );
    const raised = await idsOf(sql, raiseRequestedRuns, [ids, requests.map(({ runNumber }) => runNumber)]);
    await sql.query('SELECT open_batches($1, $2)', [raised, clock.now()]);
    return raised.length;
  });
}

/** Forgets runs that the radar never completed, whose numbers its next runs will take. */
function forgetRuns({ database, clock }: Dependencies, after: number, through: number): Promise<number> {
  return database.transaction(async (sql) => {
    await sql.query('DELETE FROM runs WHERE number > $1 AND number <= $2', [after, through]);
    const ids = await idsOf(
      sql,
      'SELECT endpoint_id AS id FROM subscriptions WHERE requested_run > $1 AND requested_run <= $2',
      [after, through],
    );
    await lockEndpoints(sql, ids);
    await sql.query(
      'UPDATE subscriptions SET requested_run = $2, delivered_run = least(delivered_run, $2) WHERE endpoint_id = ANY ($1)',
      [ids, after],
    );
    await sql.query('SELECT cancel_batch(id, $2) FROM unnest($1::integer[]) AS id', [ids, clock.now()]);
    await restartEndpoints(sql, ids, clock.now());
    return ids.length;
  });
}

/** An event may be from after the backup that was restored, so the radar says which run is the newest complete one. */
export function followRuns(dependencies: Dependencies): Follower {
  const { database, outbox, peers, clock } = dependencies;

  /** False if the run was announced before. */
  function announce(runNumber: number, requestId: string | undefined): Promise<boolean> {
    return database.transaction(async (sql) => {
      if ((await sql.query(announceOnce, [runNumber, clock.now()])).length === 0) return false;
      const subscriptions = await sql.query<{ id: string }>(
        'SELECT id FROM subscriptions WHERE mode IS NOT NULL',
      );
      const requests = subscriptions.map(({ id }) => ({ subscriptionId: id, runNumber }));
      await outbox.add(sql, deliveryRequested, requests, { requestId });
      return true;
    });
  }

  /** Resolves to the number of repairs. */
  async function catchUp(requestId?: string): Promise<number> {
    // Read first: every real run that was heard of by now is then in the radar's answer.
    const [{ ranked, requested } = { ranked: 0, requested: 0 }] = await database.query<{
      ranked: number;
      requested: number;
    }>(selectHeard);
    const answer = await unlessRouteMissing(peers.call(getCompletedRun, {}, { requestId }));
    // A radar of the first release cannot be asked, which leaves its events.
    const completed = answer?.runNumber ?? ranked;
    const heard = Math.max(ranked, requested);
    const rewound = answer && heard > completed ? await forgetRuns(dependencies, completed, heard) : 0;
    const isNew = completed > 0 && (await announce(completed, requestId));
    return rewound + Number(isNew && completed > ranked);
  }

  const reconciler = createReconciler(dependencies, {
    kind: 'runs',
    async run(repaired) {
      const lost = await database.query<DeliveryRequest>(selectUnrequested, [
        new Date(clock.nowMs() - requestsDueMs),
      ]);
      if (lost.length > 0) repaired(await openBatches(dependencies, lost));
      repaired(await catchUp());
    },
  });

  const consumer = consume(rankingCompleted, async (rankings) => {
    let due: { requestId?: string } | undefined;
    for (const ranking of rankings) {
      const { runNumber, cadence } = ranking.data;
      const [run] = await database.query<{ isDue: boolean }>(recordRanking, [
        runNumber,
        cadence === 'daily',
        cadence === 'weekly',
      ]);
      if (run?.isDue) due = ranking;
    }
    if (!due) return;
    await catchUp(due.requestId).catch((error: unknown) => {
      if (!isUnavailable(error)) throw error;
      reconciler.wake();
    });
  });

  return { consumer, reconciler };
}

export function consumeDeliveryRequests(dependencies: Dependencies): Consumer {
  return consume(deliveryRequested, async (events) => {
    await openBatches(
      dependencies,
      events.map(({ data }) => data),
    );
  });
}
