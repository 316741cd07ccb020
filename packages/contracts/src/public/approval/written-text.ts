import { z } from 'zod';
import { cause } from '../../core/index.ts';

const graphemes = new Intl.Segmenter();
// The longest emoji sequences take 15 UTF-16 units.
const maxUnitsPerCharacter = 16;

/**
 * As a person counts: an emoji or an accented letter is one. It stops at `most`, since on Node 20 each step copies the
 * whole text.
 */
export function countCharacters(text: string, most = Infinity): number {
  const segments = graphemes.segment(text)[Symbol.iterator]();
  let count = 0;
  while (count < most && !segments.next().done) count += 1;
  return count;
}

/** Trimmed text, limited by `countCharacters`. */
export function writtenText(maxCharacters: number): z.ZodString {
  const error = cause(`must have at most ${maxCharacters} characters`, `不能超过 ${maxCharacters} 个字符`);
  return z
    .string()
    .trim()
    .max(maxCharacters * maxUnitsPerCharacter, { error, abort: true })
    .refine(
      (text) => text.length <= maxCharacters || countCharacters(text, maxCharacters + 1) <= maxCharacters,
      error,
    )
    .describe(`At most ${maxCharacters} characters; an emoji counts as one.`);
}
