/** Makes a user's words match as text in `LIKE`, where `%` and `_` are wildcards. */
export function escapeLike(words: string): string {
  return words.replace(/[\\%_]/g, '\\$&');
}

/** A Prisma filter for text that holds the words in any letter case. Prisma itself escapes nothing. */
export function containing(words: string): { contains: string; mode: 'insensitive' } {
  return { contains: escapeLike(words), mode: 'insensitive' };
}
