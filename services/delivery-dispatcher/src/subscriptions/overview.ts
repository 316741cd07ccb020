import type { RouteOutput } from '@sluice/contracts/core';
import { deliveryRoutes } from '@sluice/contracts/public';
import type { Sql } from '@sluice/database';
import { handle, type RouteHandler } from '@sluice/service-kit';
import { Gauge } from 'prom-client';
import type { Dependencies } from '../dependencies.ts';

type Overview = RouteOutput<typeof deliveryRoutes.getPushOverview>;

async function readOverview(sql: Sql): Promise<Overview> {
  const [overview] = await sql.query<Overview>(
    `SELECT count(*) AS subscriptions, count(*) FILTER (WHERE strikes > 0) AS failing,
       count(*) FILTER (WHERE NOT enabled) AS disabled, coalesce(sum(backlog), 0) AS backlog
     FROM subscriptions JOIN endpoints ON endpoints.id = endpoint_id`,
  );
  return overview ?? { subscriptions: 0, failing: 0, disabled: 0, backlog: 0 };
}

export function overviewRoute({ database }: Dependencies): RouteHandler {
  return handle(deliveryRoutes.getPushOverview, () => readOverview(database));
}

const gauges = [
  ['backlog', 'sluice_delivery_backlog', 'Deliveries in the queues of all subscriptions.'],
  ['failing', 'sluice_delivery_failing_subscriptions', 'Subscriptions whose last attempt failed.'],
  ['disabled', 'sluice_delivery_disabled_subscriptions', 'Subscriptions disabled by hand or by the breaker.'],
] as const;

/** Every replica reports the same figures. They keep their last values while the database is down. */
export function registerOverviewGauges({ database, metrics }: Dependencies): void {
  for (const [field, name, help] of gauges) {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [],
      collect: () =>
        readOverview(database).then(
          (overview) => gauge.set(overview[field]),
          () => {},
        ),
    });
    metrics.registerMetric(gauge);
  }
}
