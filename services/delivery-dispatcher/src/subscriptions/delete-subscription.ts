import { deliveryRoutes } from '@sluice/contracts/public';
import { handle, type RouteHandler } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import { changeSubscription } from './find-subscription.ts';

export function deleteSubscriptionRoute(dependencies: Dependencies): RouteHandler {
  return handle(deliveryRoutes.deleteSubscription, (call) =>
    changeSubscription(dependencies, call.caller, call.params.id, async (change) => {
      const { transaction, subscription } = change;
      await transaction.subscription.delete({ where: { id: subscription.id } });
      // The queue and history may be millions of rows, so the retention job removes them, and the endpoint last.
      await transaction.endpoint.update({
        where: { id: subscription.endpointId },
        data: { enabled: false, url: '', sealedSigningKey: '' },
      });
      await change.restart({ endWaits: false });
      await dependencies.outbox.audit(transaction, call, 'subscription.deleted', subscription.id);
      return { ok: true as const, id: subscription.id };
    }),
  );
}
