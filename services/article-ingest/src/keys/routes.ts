import { randomBytes } from 'node:crypto';
import {
  createIngestKey,
  getIngestKey,
  listIngestKeys,
  revokeIngestKey,
  rotateIngestKey,
  updateIngestKey,
  type IngestKey,
} from '@sluice/contracts/public';
import { pageNewestFirst } from '@sluice/database';
import type { Outbox } from '@sluice/messaging';
import {
  ApiError,
  assertVersion,
  handle,
  newId,
  type Clock,
  type RouteHandler,
  type Secrets,
} from '@sluice/service-kit';
import type { IngestKey as KeyRow, Prisma, PrismaClient } from '../generated/client.ts';

interface Dependencies {
  prisma: PrismaClient;
  outbox: Outbox;
  secrets: Secrets;
  clock: Clock;
}

function present(key: KeyRow): IngestKey {
  return {
    id: key.id,
    name: key.name,
    perMinute: key.perMinute,
    version: key.version,
    createdAt: key.createdAt.toISOString(),
    lastUsedAt: key.lastUsedAt?.toISOString() ?? null,
    revokedAt: key.revokedAt?.toISOString() ?? null,
    previousSecretExpiresAt: key.previousSecretExpiresAt?.toISOString() ?? null,
  };
}

function newSecret(): string {
  return `ingsec_${randomBytes(32).toString('hex')}`;
}

async function findKey(database: Prisma.TransactionClient, id: string): Promise<KeyRow> {
  const key = await database.ingestKey.findUnique({ where: { id } });
  if (!key) throw new ApiError('not_found');
  return key;
}

async function lockKey(transaction: Prisma.TransactionClient, id: string): Promise<KeyRow> {
  await transaction.$executeRaw`SELECT 1 FROM ingest_keys WHERE id = ${id} FOR UPDATE`;
  return findKey(transaction, id);
}

async function lockLiveKey(
  transaction: Prisma.TransactionClient,
  id: string,
  version?: number,
): Promise<KeyRow> {
  const key = await lockKey(transaction, id);
  assertVersion(version, key.version);
  if (key.revokedAt) throw new ApiError('ingest_key_revoked');
  return key;
}

export function ingestKeyRoutes({ prisma, outbox, secrets, clock }: Dependencies): RouteHandler[] {
  return [
    handle(createIngestKey, (call) =>
      prisma.$transaction(async (transaction) => {
        const secret = newSecret();
        const key = await transaction.ingestKey.create({
          data: {
            ...call.body,
            id: newId('ingest'),
            sealedSecret: secrets.seal(secret),
            createdAt: clock.now(),
          },
        });
        await outbox.audit(transaction, call, 'ingest_key.created', key.id, call.body);
        return { ...present(key), secret };
      }),
    ),

    handle(listIngestKeys, async ({ query }) => {
      const { rows, nextCursor } = await pageNewestFirst(query, (args) => prisma.ingestKey.findMany(args));
      return { ingestKeys: rows.map(present), nextCursor };
    }),

    handle(getIngestKey, async ({ params }) => present(await findKey(prisma, params.id))),

    handle(updateIngestKey, (call) =>
      prisma.$transaction(async (transaction) => {
        const { version, ...changes } = call.body;
        const { id } = await lockLiveKey(transaction, call.params.id, version);
        const key = await transaction.ingestKey.update({ where: { id }, data: changes });
        await outbox.audit(transaction, call, 'ingest_key.updated', id, changes);
        return present(key);
      }),
    ),

    handle(rotateIngestKey, (call) =>
      prisma.$transaction(async (transaction) => {
        const { id, sealedSecret } = await lockLiveKey(transaction, call.params.id);
        const secret = newSecret();
        const overlapMs = call.body.overlapSeconds * 1000;
        const key = await transaction.ingestKey.update({
          where: { id },
          data: {
            sealedSecret: secrets.seal(secret),
            previousSealedSecret: overlapMs > 0 ? sealedSecret : null,
            previousSecretExpiresAt: overlapMs > 0 ? new Date(clock.nowMs() + overlapMs) : null,
          },
        });
        await outbox.audit(transaction, call, 'ingest_key.rotated', id, call.body);
        return { ...present(key), secret };
      }),
    ),

    handle(revokeIngestKey, (call) =>
      prisma.$transaction(async (transaction) => {
        const key = await lockKey(transaction, call.params.id);
        if (key.revokedAt) return present(key);
        await outbox.audit(transaction, call, 'ingest_key.revoked', key.id);
        return present(
          await transaction.ingestKey.update({ where: { id: key.id }, data: { revokedAt: clock.now() } }),
        );
      }),
    ),
  ];
}
