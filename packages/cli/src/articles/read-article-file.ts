import { decodeText } from '../decode-text.ts';
import type { ArticleBatch } from './article-batch.ts';
import { readCsvArticles } from './read-csv-articles.ts';
import { readJsonArticles } from './read-json-articles.ts';

/** The content says which format it is; a file's name often does not. */
export function readArticleFile(bytes: Uint8Array, encoding?: string): ArticleBatch[] {
  const text = decodeText(bytes, encoding);
  if (text.trim() === '') return [];
  // A title above a CSV header may start with a bracket too.
  return /^\s*(\{|\[\s*[{\]])/.test(text) ? readJsonArticles(text) : [readCsvArticles(text)];
}
