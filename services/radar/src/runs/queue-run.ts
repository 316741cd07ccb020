import type { Run } from '@sluice/contracts/public';
import type { Origin } from '@sluice/messaging';
import { newId } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import type { Run as RunRecord } from '../generated/client.ts';

/** The run that will start next. One that has started may be past what the caller wants published. */
export function queueRun(
  { prisma, outbox, clock }: Dependencies,
  trigger: Run['trigger'],
  origin: Origin = {},
): Promise<RunRecord> {
  return prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('radar:queue-run', 0))`;
    const newest = await transaction.run.findFirst({ orderBy: { number: 'desc' } });
    const run =
      newest?.stage === 'waiting' && newest.status === 'running'
        ? newest
        : await transaction.run.create({
            data: { id: newId('run'), number: (newest?.number ?? 0) + 1, trigger, createdAt: clock.now() },
          });
    if (origin.caller) {
      await outbox.audit(transaction, origin, 'run.started', run.id);
      // Whoever asks for a run has often just mended what made a ranking task fail, so it is retried at once.
      await transaction.run.updateMany({
        where: { status: 'running', stage: { not: 'collect' }, resumesAt: { not: null } },
        data: { resumesAt: null },
      });
    }
    await transaction.$executeRaw`SELECT pg_notify(current_schema(), 'runs')`;
    return run;
  });
}
