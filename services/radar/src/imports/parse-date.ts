import { addDays, type Calendar } from '@sluice/calendar';
import type { DateOrder } from '@sluice/contracts/public';
import { DateTime } from 'luxon';

/** The date under each order of day, month and year that makes it one. Empty if the text is no date. */
export type DateReadings = Partial<Record<DateOrder, string>>;

export interface ParsedDate {
  readings: DateReadings;
  /** Set if the text has a time and a zone. */
  instantMs?: number;
  /** Since midnight. Set if the text has a time but no zone. */
  timeMs?: number;
}

/** As JavaScript prints a date, and so star-history.com. The zone's name follows, in the browser's language. */
export const javaScriptDate = /^[a-z]{3} ([a-z]{3} \d\d \d{4} [\d:]{8}) GMT([+-]\d{4})(?: \(.*)?$/i;

const timeOfDay =
  /(?:T|,?\s+)(\d{1,2}):(\d{2})(?::(\d{2}(?:\.\d+)?))?\s*([AP]M)?\s*(Z|UTC|GMT|[+-]\d{2}(?::?\d{2})?)?$/i;
const yearFirst = /^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})\s*日?$|^(\d{4})(\d{2})(\d{2})$/;
const yearLast = /^(\d{1,2})([-/.])\s?(\d{1,2})\2\s?(\d{4}|\d{2})$/;
const namedMonths = ['d MMM yyyy', 'd MMMM yyyy', 'MMM d yyyy', 'MMMM d yyyy', 'd MMM yy', 'MMM d yy'];
const weekday = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+/i;

/** The day that spreadsheets number 0. */
const serialEpoch = '1899-12-30';

function dateOf(year = '', month = '', day = ''): string | undefined {
  const fullYear = Number(year) + (year.length <= 2 ? 2000 : 0);
  return DateTime.utc(fullYear, Number(month), Number(day)).toISODate() ?? undefined;
}

function inAnyOrder(date: string | undefined): DateReadings {
  return date === undefined ? {} : { dmy: date, mdy: date, ymd: date };
}

function readNamedMonth(text: string): string | undefined {
  const words = text
    .replace(weekday, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '')
    .replace(/[\s,./-]+/g, ' ');
  const parsed = namedMonths.map((format) =>
    DateTime.fromFormat(words, format, { zone: 'utc', locale: 'en' }),
  );
  return parsed.find((one) => one.isValid)?.toISODate() ?? undefined;
}

function readDay(text: string, today: string, givenOrder?: DateOrder): DateReadings {
  const ordered = yearFirst.exec(text)?.slice(1).filter(Boolean);
  if (ordered) return inAnyOrder(dateOf(...ordered));
  if (/^\d{5}$/.test(text)) return inAnyOrder(addDays(serialEpoch, Number(text)));

  const [, first, separator, second, last] = yearLast.exec(text) ?? [];
  if (last === undefined) return inAnyOrder(readNamedMonth(text));
  // By custom, dots put the day first.
  if (separator === '.' && last.length === 4 && givenOrder !== 'mdy')
    return inAnyOrder(dateOf(last, second, first));
  const ymd = last.length === 2 && first?.length === 2 ? dateOf(first, second, last) : undefined;
  return {
    dmy: dateOf(last, second, first),
    mdy: dateOf(last, first, second),
    ymd: ymd && ymd <= today ? ymd : undefined,
  };
}

function offsetMsOf(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(zone) ?? [];
  return (sign === '-' ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
}

/** Reads a date as spreadsheets, programs and people spell it. */
export function parseDate(
  cell: string,
  calendar: Calendar,
  today: string,
  givenOrder?: DateOrder,
): ParsedDate {
  const spelled = cell.normalize('NFKC').replace(javaScriptDate, '$1 $2');
  const [, hour, minute, second = 0, half, zone] = timeOfDay.exec(spelled) ?? [];
  const readings = readDay(spelled.replace(timeOfDay, ''), today, givenOrder);
  if (hour === undefined) return { readings };
  const hours = half === undefined ? Number(hour) : (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0);
  const timeMs = ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000;
  if (zone === undefined) return { readings, timeMs };

  const [date, ...others] = new Set(Object.values(readings).filter((reading) => reading !== undefined));
  if (date === undefined || timeMs > 86_400_000 || Number(minute) > 59) return { readings: {} };
  // An instant falls on a day of the platform zone. Midnight only pads a date, whatever zone it claims.
  if (others.length > 0) return timeMs === 0 ? { readings, timeMs } : { readings: {} };
  const instantMs = Date.parse(date) + timeMs - offsetMsOf(zone);
  return { readings: timeMs === 0 ? readings : inAnyOrder(calendar.dateOf(instantMs)), instantMs };
}
