import { escapeLike } from '@sluice/database';
import type { Api, Prisma } from '../generated/client.ts';

// Folded here, since what PostgreSQL calls the same letter depends on the database's locale.
const wordsOf = (text: string): string[] => [...new Set(text.normalize('NFKC').toLowerCase().match(/\S+/g))];

function runsOf(word: string, length: 2 | 3): string[] {
  const characters = Array.from(word);
  return characters
    .slice(length - 1)
    .map((last, start) => `${characters[start]}${length === 3 ? characters[start + 1] : ''}${last}`);
}

/** Runs of three characters index any part of a word. Runs of two serve Chinese, whose words are mostly that short. */
export async function saveSearchEntry(tx: Prisma.TransactionClient, api: Api): Promise<void> {
  const words = wordsOf(`${api.name} ${api.slug} ${api.description}`);
  // As one text, since Prisma holds up the event loop over a list of tens of thousands.
  const runs = words.map((word) => runsOf(word, 2).concat(runsOf(word, 3)).join(' ')).join(' ');
  await tx.$executeRaw`
    INSERT INTO api_search_entries (api_id, text, runs)
    VALUES (${api.id}, ${words.join(' ')}, ARRAY(SELECT DISTINCT run FROM string_to_table(${runs}, ' ') AS run WHERE run <> ''))
    ON CONFLICT (api_id) DO UPDATE SET text = excluded.text, runs = excluded.runs`;
}

/** The runs narrow the search through their index, and the text decides. Undefined if there are no words. */
export function matchingWords(query = ''): Prisma.ApiSearchEntryWhereInput | undefined {
  const words = wordsOf(query);
  if (words.length === 0) return undefined;
  const runs = words.flatMap((word) => runsOf(word, Array.from(word).length > 2 ? 3 : 2));
  return {
    runs: runs.length > 0 ? { hasEvery: runs } : undefined,
    AND: words.map((word) => ({ text: { contains: escapeLike(word) } })),
  };
}
