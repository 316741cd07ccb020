import { isUtf8 } from 'node:buffer';
import type { ArticleBatch } from './article-batch.ts';
import { readCsvArticles } from './read-csv-articles.ts';
import { readJsonArticles } from './read-json-articles.ts';

/** The content says which format it is; a file's name often does not. */
export function readArticleFile(bytes: Uint8Array): ArticleBatch[] {
  // UTF-16 without a byte-order mark can pass as UTF-8, but shows a NUL at once.
  if (!isUtf8(bytes) || bytes.subarray(0, 4).includes(0))
    throw new Error('The file is not UTF-8 text. Save it as UTF-8 and try again.');
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') return [];
  // A title above a CSV header may start with a bracket too.
  return /^\s*(\{|\[\s*[{\]])/.test(text) ? readJsonArticles(text) : [readCsvArticles(text)];
}
