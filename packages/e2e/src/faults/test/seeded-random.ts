import { createHash } from 'node:crypto';

/** Choices that depend only on the seed and on how many came before. */
export function seededRandom(seed: string) {
  let drawn = 0;
  const below = (limit: number) =>
    createHash('sha256').update(`${seed}:${drawn++}`).digest().readUInt32BE() % limit;
  return {
    below,
    pick: <Item>(items: readonly Item[]): Item => items[below(items.length)],
    shuffled: <Item>([...items]: readonly Item[]): Item[] =>
      Array.from({ length: items.length }, () => items.splice(below(items.length), 1)[0]),
  };
}

export type Random = ReturnType<typeof seededRandom>;
