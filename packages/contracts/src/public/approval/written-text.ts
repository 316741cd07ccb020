import { z } from 'zod';
import { cause } from '../../core/index.ts';

const graphemes = new Intl.Segmenter();
// The longest emoji sequences take 15 UTF-16 units.
const maxUnitsPerCharacter = 16;

/** As a person counts: an emoji or an accented letter is one. */
export function countCharacters(text: string): number {
  return [...graphemes.segment(text)].length;
}

/** Trimmed text, limited by `countCharacters`. */
export function writtenText(maxCharacters: number): z.ZodString {
  const error = cause(`must have at most ${maxCharacters} characters`, `不能超过 ${maxCharacters} 个字符`);
  return z
    .string()
    .trim()
    .max(maxCharacters * maxUnitsPerCharacter, { error, abort: true })
    .refine((text) => text.length <= maxCharacters || countCharacters(text) <= maxCharacters, error)
    .describe(`At most ${maxCharacters} characters; an emoji counts as one.`);
}
