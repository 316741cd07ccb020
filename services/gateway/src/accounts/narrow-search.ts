import { escapeLike } from '@sluice/database';
import type { PrismaClient } from '../generated/client.ts';

/** The indexed text of each table, spelled as in its index. */
const searchTexts = { accounts: "email || ' ' || name", api_keys: "name || ' ' || prefix" };

const runLength = 3;
const sampleRows = 200;
const commonInSample = 10;
const maxCandidates = 2000;

/**
 * A condition on `id` that every row holding the words passes; the caller's own condition then decides.
 * There is none for words too short to index, or so common that the newest rows soon fill a page.
 */
export async function narrowSearch(
  prisma: PrismaClient,
  table: keyof typeof searchTexts,
  words: string,
): Promise<{ id?: { in: string[] } }> {
  if (Array.from(words).length < runLength) return {};
  const text = searchTexts[table];
  // `OFFSET 0` hides the limit from the planner, which might otherwise work out the runs of every row.
  const [found] = await prisma.$queryRawUnsafe<{ ids: string[] }[]>(
    `SELECT ARRAY(
       SELECT id FROM (SELECT id FROM ${table} WHERE runs_of(${text}) @> runs_of($1) OFFSET 0) AS indexed
       LIMIT ${maxCandidates + 1}
     ) AS ids
     WHERE (
       SELECT count(*) FROM (SELECT ${text} AS text FROM ${table} ORDER BY id DESC LIMIT ${sampleRows}) AS newest
       WHERE text ILIKE $2
     ) < ${commonInSample}`,
    words,
    `%${escapeLike(words)}%`,
  );
  return found && found.ids.length <= maxCandidates ? { id: { in: found.ids } } : {};
}
