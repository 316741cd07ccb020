import type { Sql } from './database.ts';

export const searchMigrations = new URL('../migrations/search/', import.meta.url);

/** Makes a user's words match as text in `LIKE`, where `%` and `_` are wildcards. */
export function escapeLike(words: string): string {
  return words.replace(/[\\%_]/g, '\\$&');
}

/** A Prisma filter for text that holds the words in any letter case. Prisma itself escapes nothing. */
export function containing(words: string): { contains: string; mode: 'insensitive' } {
  return { contains: escapeLike(words), mode: 'insensitive' };
}

/** A table with a time-ordered `id`, and a GIN index on `runs_of(text)`. */
export interface SearchIndex {
  table: string;
  /** An SQL expression, spelled as in the index. */
  text: string;
}

const runLength = 3;
const sampleRows = 200;
const commonInSample = 10;
const maxCandidates = 2000;

/**
 * Ids among which are those of all rows that hold the words; the caller's own condition then decides. Undefined
 * for words too short to index, or so common that the newest rows soon fill a page.
 */
export async function narrowSearch(
  sql: Sql,
  { table, text }: SearchIndex,
  words = '',
): Promise<{ in: string[] } | undefined> {
  if (Array.from(words).length < runLength) return undefined;
  // `OFFSET 0` hides the limit from the planner, which might otherwise work out the runs of every row.
  const [found] = await sql.query<{ ids: string[] }>(
    `SELECT ARRAY(
       SELECT id FROM (SELECT id FROM ${table} WHERE runs_of(${text}) @> runs_of($1) OFFSET 0) AS indexed
       LIMIT ${maxCandidates + 1}
     ) AS ids
     WHERE (
       SELECT count(*) FROM (SELECT ${text} AS text FROM ${table} ORDER BY id DESC LIMIT ${sampleRows}) AS newest
       WHERE text ILIKE $2
     ) < ${commonInSample}`,
    [words, `%${escapeLike(words)}%`],
  );
  return found && found.ids.length <= maxCandidates ? { in: found.ids } : undefined;
}
