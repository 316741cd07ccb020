import type { approvalRoutes } from '@sluice/contracts/public';
import { queryRows, sql } from '@sluice/database';
import {
  clientHeader,
  createKeyedSemaphore,
  createPacer,
  pause,
  signalOf,
  type Call,
} from '@sluice/service-kit';
import { z } from 'zod';
import type { PrismaClient } from '../generated/client.ts';

type ListCall = Call<typeof approvalRoutes.listApis>;
type GetCall = Call<typeof approvalRoutes.getApi>;

export interface ReadTurns {
  toList<Result>(call: ListCall, list: () => Promise<Result>): Promise<Result>;
  toSend<Result>(call: GetCall, send: () => Promise<Result>): Promise<Result>;
}

const readBytesPerMs = 12_500;
const largeDocumentBytes = 256 * 1024;
const listingShare = 0.25;
const listingBurstMs = 1000;

/**
 * Each large document passes through the gateway, so one account reads them one at a time, at a pace. Addresses are
 * cheap, so all strangers together have three such queues: for lists, for small documents and for large ones. An
 * address holds one place in them, which keeps them fair.
 */
export function createReadTurns(prisma: PrismaClient): ReadTurns {
  const queues = createKeyedSemaphore(1);
  const paceListing = createPacer(listingShare, listingBurstMs);

  const inQueue = <Result>(
    name: string,
    { response }: ListCall | GetCall,
    work: () => Promise<Result>,
  ): Promise<Result> => queues.run(name, work, signalOf(response));
  const addressOf = ({ request }: ListCall | GetCall): string =>
    `address ${String(request.headers[clientHeader])}`;

  async function isLarge(apiId: string): Promise<boolean> {
    const statement = sql`SELECT id FROM api_documents JOIN apis ON id = api_id
      WHERE id = ${apiId} AND visibility = 'public' AND octet_length(json) > ${largeDocumentBytes}`;
    return (await queryRows(prisma, z.object({}), statement)).length > 0;
  }

  async function listInShare<Result>(list: () => Promise<Result>): Promise<Result> {
    await pause(paceListing('', 0));
    const startedMs = performance.now();
    const result = await list();
    // A database that stalled is not the strangers' debt.
    paceListing('', Math.min(performance.now() - startedMs, listingBurstMs));
    return result;
  }

  return {
    toList: (call, list) =>
      call.caller
        ? list()
        : inQueue(addressOf(call), call, () => inQueue('lists', call, () => listInShare(list))),
    toSend(call, send) {
      const sendAtPace = async (): ReturnType<typeof send> => {
        const result = await send();
        await pause(Number(call.response.getHeader('content-length')) / readBytesPerMs);
        return result;
      };
      if (call.caller) return inQueue(call.caller.accountId, call, sendAtPace);
      return inQueue(addressOf(call), call, async () => {
        const large = await inQueue('small documents', call, () => isLarge(call.params.id));
        return inQueue(large ? 'large documents' : 'small documents', call, sendAtPace);
      });
    },
  };
}
