import { parseJson, stringifyJson } from '@sluice/client';

/** Indents text that is JSON, with every digit kept, and leaves any other as it is. */
export function prettyJson(text: string): string {
  try {
    return stringifyJson(parseJson(text), 2);
  } catch {
    return text;
  }
}
