import { isAdmin, type Caller } from '@sluice/contracts/core';
import { ApiError } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import type { Endpoint, Prisma, Subscription } from '../generated/client.ts';
import { lockEndpointsSql } from '../queue/lock-endpoints.ts';

export type StoredSubscription = Subscription & { endpoint: Endpoint };

/** The caller's own subscription, or for an admin anyone's. Another's looks like none. */
export async function findSubscription(
  prisma: Prisma.TransactionClient,
  caller: Caller,
  id: string,
): Promise<StoredSubscription> {
  const found = await prisma.subscription.findUnique({ where: { id }, include: { endpoint: true } });
  if (!found || (found.accountId !== caller.accountId && !isAdmin(caller))) throw new ApiError('not_found');
  return found;
}

export interface Change {
  transaction: Prisma.TransactionClient;
  /** As it is under the lock. */
  subscription: StoredSubscription;
  /** Makes the sender read the endpoint afresh. With `endWaits` it also sends at once what is backing off. */
  restart(this: void, options: { endWaits: boolean }): Promise<void>;
}

/** Runs a change under the subscription's lock, and resolves once this replica's sender obeys it. */
export async function changeSubscription<Result>(
  { prisma, sender, clock }: Dependencies,
  caller: Caller,
  id: string,
  work: (change: Change) => Promise<Result>,
): Promise<Result> {
  const { endpointId } = await findSubscription(prisma, caller, id);
  const result = await prisma.$transaction(
    async (transaction) => {
      await transaction.$executeRawUnsafe(lockEndpointsSql, [endpointId]);
      const subscription = await findSubscription(transaction, caller, id);
      const restart: Change['restart'] = async ({ endWaits }) => {
        await transaction.$executeRaw`SELECT restart_endpoint(${endpointId}, ${clock.now()}, ${endWaits})`;
      };
      return work({ transaction, subscription, restart });
    },
    { maxWait: 10_000, timeout: 60_000 },
  );
  await sender.catchUp();
  return result;
}
