import { lookUpPushSubscriptions } from '@sluice/contracts/internal';
import { handle, type RouteHandler } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';

export function lookUpRoute({ database }: Dependencies): RouteHandler {
  return handle(lookUpPushSubscriptions, async ({ body }) => ({
    subscriptions: await database.query<{ id: string; enabled: boolean }>(
      `SELECT subscriptions.id, enabled FROM subscriptions JOIN endpoints ON endpoints.id = endpoint_id
       WHERE subscriptions.id = ANY ($1)`,
      [body.ids],
    ),
  }));
}
