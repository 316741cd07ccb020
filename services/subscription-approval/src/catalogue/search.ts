import { escapeLike } from '@sluice/database';
import type { Prisma } from '../generated/client.ts';

// Folded here, since what PostgreSQL calls the same letter depends on the database's locale.
const wordsOf = (text: string): string[] => [...new Set(text.normalize('NFKC').toLowerCase().match(/\S+/g))];

function runsOf(word: string, length: number): string[] {
  const characters = Array.from(word);
  return characters.slice(length - 1).map((_, start) => characters.slice(start, start + length).join(''));
}

/** Runs of three characters index any part of a word. Runs of two serve Chinese, whose words are mostly that short. */
export function searchEntryOf(api: { name: string; slug: string; description: string }): {
  text: string;
  runs: string[];
} {
  const words = wordsOf(`${api.name} ${api.slug} ${api.description}`);
  const runs = words.flatMap((word) => [...runsOf(word, 2), ...runsOf(word, 3)]);
  return { text: words.join(' '), runs: [...new Set(runs)] };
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
