import { isLosslessNumber, parse, splitNumber } from 'lossless-json';

function write(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (isLosslessNumber(value)) {
    const { sign, digits, exponent } = splitNumber(value.value);
    return `${sign}${digits}e${exponent}`;
  }
  if (Array.isArray(value)) return `[${value.map(write).join()}]`;
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${write(member)}`);
  return `{${members.toSorted().join()}}`;
}

/** Equal for two JSON texts of the same value, whatever their spacing, escapes, key order and number forms. */
export function canonicalJson(json: string): string {
  return write(parse(json, null, { onDuplicateKey: ({ newValue }) => newValue }));
}
