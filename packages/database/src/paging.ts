import { assertStorable, invalidField } from '@sluice/service-kit';
import { z } from 'zod';

export interface Page<Row> {
  rows: Row[];
  nextCursor: string | null;
}

export function encodeCursor(key: unknown): string {
  return Buffer.from(JSON.stringify(key)).toString('base64url');
}

/** The sort key that a cursor holds, or undefined on the first page. */
export function decodeCursor<Key>(schema: z.ZodType<Key>, cursor: string | undefined): Key | undefined {
  if (cursor === undefined) return undefined;
  try {
    const key: unknown = JSON.parse(Buffer.from(cursor, 'base64url').toString());
    assertStorable(key);
    return schema.parse(key);
  } catch {
    throw invalidField('cursor', {
      en: 'is not a nextCursor of this list',
      zh: '不是此列表返回的 nextCursor',
    });
  }
}

/** Makes a page from `limit + 1` fetched rows; the extra one shows that more follow. */
export function toPage<Row>(fetched: Row[], limit: number, keyOf: (row: Row) => unknown): Page<Row> {
  const rows = fetched.slice(0, limit);
  const last = fetched.length > limit ? rows.at(-1) : undefined;
  return {
    rows,
    nextCursor: last === undefined ? null : encodeCursor(keyOf(last)),
  };
}

interface NewestFirstArgs {
  where: { id?: { lt: string } };
  orderBy: { id: 'desc' };
  take: number;
}

/** Pages a Prisma model by its time-ordered id. `fetch` adds its own conditions to `where`. */
export async function pageNewestFirst<Row extends { id: string }>(
  query: { limit: number; cursor?: string },
  fetch: (args: NewestFirstArgs) => Promise<Row[]>,
): Promise<Page<Row>> {
  const before = decodeCursor(z.string(), query.cursor);
  const where = before === undefined ? {} : { id: { lt: before } };
  return toPage(
    await fetch({ where, orderBy: { id: 'desc' }, take: query.limit + 1 }),
    query.limit,
    (row) => row.id,
  );
}

/**
 * Fetches a page for each condition in turn and merges them, for conditions that each have an index while their
 * OR has none. A row that moves on to a later condition meanwhile is found twice and kept once.
 */
export async function mergeNewestFirst<Condition, Row extends { id: string }>(
  conditions: readonly Condition[],
  fetch: (condition: Condition) => Promise<Row[]>,
): Promise<Row[]> {
  const found = new Map<string, Row>();
  for (const condition of conditions) for (const row of await fetch(condition)) found.set(row.id, row);
  return [...found.values()].toSorted((one, other) => (one.id < other.id ? 1 : -1));
}
