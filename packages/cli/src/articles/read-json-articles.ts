import { checkInput } from '@sluice/contracts/core';
import { articleEventSchema } from '@sluice/contracts/public';
import { parse } from 'lossless-json';
import { z } from 'zod';
import type { ArticleBatch } from './article-batch.ts';

const eventSchema = z.object({
  articles: z.array(z.unknown()),
  source: articleEventSchema.shape.source.nullish(),
  // Checked here, so that a bad time stops the file before any of its events is in the outbox.
  sent_at: articleEventSchema.shape.sent_at.transform((ms) => new Date(ms).toISOString()).nullish(),
});

function parseExactly(text: string, firstLine: number): unknown {
  try {
    return parse(text, null, { onDuplicateKey: ({ newValue }) => newValue });
  } catch (error) {
    const message = error instanceof SyntaxError ? error.message : 'it nests too deep';
    const position = Number(/position (\d+)$/.exec(message)?.[1] ?? 0);
    const line = firstLine + text.slice(0, position).split('\n').length - 1;
    throw new Error(`Line ${line} is not valid JSON: ${message.replace(/ at position \d+$/, '')}`, {
      cause: error,
    });
  }
}

function isWholeValue(line: string): boolean {
  try {
    JSON.parse(line);
    return true;
  } catch {
    return false;
  }
}

/** The file's values with their lines: one a line if its first line is whole, else the file as one. */
function valuesOf(text: string): { value: unknown; line?: number }[] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((content, index) => ({ content, line: index + 1 }))
    .filter(({ content }) => content.trim() !== '');
  if (lines.length < 2 || !isWholeValue(lines[0]?.content ?? '')) return [{ value: parseExactly(text, 1) }];
  return lines.map(({ content, line }) => ({ value: parseExactly(content, line), line }));
}

/** Takes articles and whole events: alone, in a list, or one a line. */
export function readJsonArticles(text: string): ArticleBatch[] {
  const batches: ArticleBatch[] = [];
  let loose: { articles: unknown[]; places: string[] } | undefined;
  for (const { value, line } of valuesOf(text)) {
    for (const [index, item] of [value].flat().entries()) {
      const place = line === undefined ? `item ${index + 1}` : `line ${line}`;
      if (typeof item === 'object' && item !== null && 'articles' in item) {
        const event = checkInput(eventSchema, item, 'en', 'event');
        if (!event.ok) throw new Error(`The event at ${place} is not valid: ${event.faults}`);
        const { data } = event;
        batches.push({
          articles: data.articles,
          source: data.source ?? undefined,
          sentAt: data.sent_at ?? undefined,
          placeOf: (nth) => `${place}, articles[${nth}]`,
        });
        loose = undefined;
        continue;
      }
      if (!loose) {
        const places: string[] = [];
        loose = { articles: [], places };
        batches.push({ articles: loose.articles, placeOf: (nth) => places[nth] ?? '' });
      }
      loose.articles.push(item);
      loose.places.push(place);
    }
  }
  return batches;
}
