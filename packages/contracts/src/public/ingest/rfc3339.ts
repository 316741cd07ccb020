import { z } from 'zod';

const syntax =
  /^(\d{4}-\d\d-\d\d)[Tt ]((?:[01]\d|2[0-3]):[0-5]\d):([0-5]\d|60)(?:\.(\d+))?(?:[Zz]|([+-](?:[01]\d|2[0-3]):[0-5]\d))$/;
const firstMs = Date.parse('0000-01-01T00:00:00.000Z');
const lastMs = Date.parse('9999-12-31T23:59:59.999Z');

/**
 * Milliseconds since 1970, or NaN. Takes every form of RFC 3339: either letter case, a space for the `T`,
 * any number of decimals, and a leap second, which counts as the end of its minute.
 */
function parseRfc3339(text: string): number {
  const [, date = '', minute, second, fraction = '', zone = 'Z'] = syntax.exec(text) ?? [];
  if (minute === undefined) return NaN;
  // Date.parse carries 30 February into March.
  const day = Number(date.slice(8));
  if (day > 28 && new Date(date).getUTCDate() !== day) return NaN;
  const seconds = second === '60' ? '59.999' : `${second}.${fraction.slice(0, 3).padEnd(3, '0')}`;
  const instantMs = Date.parse(`${date}T${minute}:${seconds}${zone}`);
  // A leap second comes only at the end of a month in UTC.
  if (second === '60' && !new Date(instantMs + 1).toJSON()?.endsWith('-01T00:00:00.000Z')) return NaN;
  return Number.isNaN(instantMs) ? NaN : Math.min(Math.max(instantMs, firstMs), lastMs);
}

/** Parses to milliseconds since 1970. */
export const rfc3339Input = z
  .string()
  .meta({ format: 'date-time' })
  .transform((text, context) => {
    const instantMs = parseRfc3339(text);
    if (!Number.isNaN(instantMs)) return instantMs;
    context.addIssue({ code: 'invalid_format', format: 'datetime', input: text });
    return z.NEVER;
  });
