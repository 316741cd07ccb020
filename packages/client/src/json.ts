import { isInteger, parse, stringify } from 'lossless-json';

function toNumber(literal: string): number | bigint {
  const number = Number(literal);
  return isInteger(literal) && !Number.isSafeInteger(number) ? BigInt(literal) : number;
}

/** `JSON.parse`, except that an integer beyond 2^53 becomes a `bigint` and keeps every digit. */
export function parseJson(text: string): unknown {
  // The built-in parser is several times faster, and exact up to 15 digits.
  if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return parse(text, null, { parseNumber: toNumber, onDuplicateKey: ({ newValue }) => newValue });
}

/** `JSON.stringify`, except that a `bigint` is written as a number. */
export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? 'null';
}
