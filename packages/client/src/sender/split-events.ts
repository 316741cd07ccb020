import { randomUUID } from 'node:crypto';
import { checkInput } from '@sluice/contracts/core';
import { maxArticleEventBytes, maxExtraDepth, sentArticleSchema } from '@sluice/contracts/public';

export interface Envelope {
  source: string;
  sentAt: string;
}

function bodyOf({ source, sentAt }: Envelope, articleTexts: string[]): string {
  const head = JSON.stringify({ schema_version: '1.0', event_id: randomUUID(), source, sent_at: sentAt });
  return `${head.slice(0, -1)},"articles":[${articleTexts.join()}]}`;
}

/** The bytes that an event has for its articles and the commas between them. */
export function roomIn(envelope: Envelope): number {
  return maxArticleEventBytes - Buffer.byteLength(bodyOf(envelope, []));
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

/** Why the server would refuse this article, and with it every other one of its event. */
export function faultOf(articleText: string, roomBytes: number): string | undefined {
  const bytes = Buffer.byteLength(articleText);
  if (bytes > roomBytes) return `takes ${bytes} bytes, and an event has room for ${roomBytes}`;
  const article = checkInput(sentArticleSchema, JSON.parse(articleText), 'en', 'article');
  if (!article.ok) return article.faults;
  return nestsDeeper(article.data.extra, maxExtraDepth)
    ? `extra: nests deeper than ${maxExtraDepth}`
    : undefined;
}

/** Fills events in order up to the size limit. Each gets its own `event_id`, which then never changes. */
export function* splitIntoEvents(envelope: Envelope, articleTexts: string[]): Generator<string> {
  const roomBytes = roomIn(envelope);
  let part: string[] = [];
  let usedBytes = 0;
  for (const text of articleTexts) {
    const bytes = Buffer.byteLength(text);
    if (usedBytes + bytes > roomBytes) {
      yield bodyOf(envelope, part);
      [part, usedBytes] = [[], 0];
    }
    part.push(text);
    usedBytes += bytes + 1;
  }
  if (part.length > 0) yield bodyOf(envelope, part);
}
