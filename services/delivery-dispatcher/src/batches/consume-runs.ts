import { deliveryRequested, rankingCompleted } from '@sluice/contracts/events';
import type { Sql } from '@sluice/database';
import { consume, type Consumer } from '@sluice/messaging';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints } from '../queue/lock-endpoints.ts';

/** Records a ranking. True for the one that completes its run's pair, and never again for that run. */
async function completesRun(sql: Sql, runNumber: number, cadence: string): Promise<boolean> {
  await sql.query(
    `INSERT INTO runs (number, daily_ranked, weekly_ranked) VALUES ($1, $2, $3)
     ON CONFLICT (number) DO UPDATE SET daily_ranked = runs.daily_ranked OR $2, weekly_ranked = runs.weekly_ranked OR $3`,
    [runNumber, cadence === 'daily', cadence === 'weekly'],
  );
  const announced = await sql.query(
    'UPDATE runs SET announced = true WHERE number = $1 AND daily_ranked AND weekly_ranked AND NOT announced RETURNING 1',
    [runNumber],
  );
  return announced.length > 0;
}

export function consumeRankings({ database, outbox }: Dependencies): Consumer {
  return consume(rankingCompleted, async (rankings) => {
    for (const { data, requestId } of rankings) {
      const { runNumber, cadence } = data;
      await database.transaction(async (sql) => {
        if (!(await completesRun(sql, runNumber, cadence))) return;
        const subscriptions = await sql.query<{ id: string }>(
          'SELECT id FROM subscriptions WHERE mode IS NOT NULL',
        );
        const requests = subscriptions.map(({ id }) => ({ subscriptionId: id, runNumber }));
        await outbox.add(sql, deliveryRequested, requests, { requestId });
      });
    }
  });
}

export function consumeDeliveryRequests({ database, clock }: Dependencies): Consumer {
  return consume(deliveryRequested, (requests) =>
    database.transaction(async (sql) => {
      const ids = requests.map(({ data }) => data.subscriptionId);
      const found = await sql.query<{ id: number }>(
        'SELECT endpoint_id AS id FROM subscriptions WHERE id = ANY ($1)',
        [ids],
      );
      await lockEndpoints(
        sql,
        found.map(({ id }) => id),
      );
      const raised = await sql.query<{ id: number }>(
        `UPDATE subscriptions SET requested_run = asked.run
         FROM (SELECT id, max(run) AS run FROM unnest($1::text[], $2::integer[]) AS request (id, run) GROUP BY id) AS asked
         WHERE subscriptions.id = asked.id AND mode IS NOT NULL AND requested_run < asked.run
         RETURNING endpoint_id AS id`,
        [ids, requests.map(({ data }) => data.runNumber)],
      );
      await sql.query('SELECT open_batches($1, $2)', [raised.map(({ id }) => id), clock.now()]);
    }),
  );
}
