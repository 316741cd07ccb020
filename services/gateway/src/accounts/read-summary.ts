import type { RouteOutput } from '@sluice/contracts/core';
import type { accountRoutes } from '@sluice/contracts/public';
import type { PrismaClient } from '../generated/client.ts';
import { waysToHaveStatus } from '../keys/key-status.ts';
import { transactionLimits } from './dependencies.ts';

export function readSummary(
  prisma: PrismaClient,
  now: Date,
): Promise<RouteOutput<typeof accountRoutes.getAccountSummary>> {
  return prisma.$transaction(
    async ({ account, apiKey }) => {
      // Only the plain total of keys reads them all, and that from an index.
      let liveKeys = await apiKey.count();
      for (const where of [...waysToHaveStatus('revoked', now), ...waysToHaveStatus('expired', now)])
        liveKeys -= await apiKey.count({ where });
      return {
        accounts: await account.count(),
        admins: await account.count({ where: { role: 'admin', disabled: false } }),
        disabledAccounts: await account.count({ where: { disabled: true } }),
        liveKeys,
      };
    },
    { ...transactionLimits, isolationLevel: 'RepeatableRead' },
  );
}
