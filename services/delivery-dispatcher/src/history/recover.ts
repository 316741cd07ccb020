import { addPeriods, createCalendar, periodOf } from '@sluice/calendar';
import { cadenceSchema } from '@sluice/contracts/core';
import { deliveryRoutes } from '@sluice/contracts/public';
import { ApiError, createKeyedSemaphore, handle, invalidField, type RouteHandler } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import { changeSubscription, findSubscription, type Change } from '../subscriptions/find-subscription.ts';
import { requeue } from './requeue.ts';

/** A caller's "now" may be this far ahead of ours. */
const clockToleranceMs = 300_000;

export function recoverRoute(dependencies: Dependencies): RouteHandler {
  const { prisma, outbox, clock, settings } = dependencies;
  const calendar = createCalendar(settings.SLUICE_TIMEZONE);
  // A large recovery keeps its connection while it rests.
  const ofAccount = createKeyedSemaphore(1);

  /** Makes the period that holds `since` the first after the watermark, and opens a batch through the newest run. */
  async function rewind({ transaction, subscription, restart }: Change, since: Date): Promise<Date | null> {
    const { endpointId } = subscription;
    const cadence = cadenceSchema.parse(subscription.cadence);
    const before = calendar.startOf(addPeriods(cadence, periodOf(cadence, calendar.dateOf(since)), -1));
    const watermark =
      subscription.watermark && before < subscription.watermark ? before : subscription.watermark;
    await transaction.$executeRaw`SELECT cancel_batch(${endpointId}, ${clock.now()})`;
    await transaction.$executeRaw`
      UPDATE subscriptions SET watermark = ${watermark},
        requested_run = greatest(requested_run, (SELECT max(number) FROM runs WHERE announced))
      WHERE endpoint_id = ${endpointId}`;
    await transaction.$executeRaw`SELECT open_batches(${[endpointId]}, ${clock.now()})`;
    await restart({ endWaits: true });
    return watermark;
  }

  return handle(deliveryRoutes.recoverSubscription, async (call) => {
    const { id, mode } = await findSubscription(prisma, call.caller, call.params.id);
    if (mode === 'snapshot') throw new ApiError('not_recoverable');
    // No data is older, and the calendar has no period before year 1.
    const since = new Date(Math.max(Date.parse(call.body.since), 0));
    if (since.getTime() > clock.nowMs() + clockToleranceMs)
      throw invalidField('since', { en: 'must not be in the future', zh: '不能晚于当前时间' });
    const audit = ({ transaction }: Change): Promise<void> =>
      outbox.audit(transaction, call, 'subscription.recovered', id, call.body);
    if (mode === null) {
      const requeued = await ofAccount.run(call.caller.accountId, () =>
        requeue(dependencies, call, { failedSince: since }, audit),
      );
      return { ok: true as const, id, requeued, watermark: null };
    }
    return changeSubscription(dependencies, call.caller, id, async (change) => {
      const watermark = await rewind(change, since);
      await audit(change);
      return { ok: true as const, id, requeued: 0, watermark: watermark?.toISOString() ?? null };
    });
  });
}
