import { addDays, type Calendar } from '@sluice/calendar';
import type { DateOrder } from '@sluice/contracts/public';
import { DateTime } from 'luxon';

/** The date under each order of day, month and year that makes it one. Empty if the text is no date. */
export type DateReadings = Partial<Record<DateOrder, string>>;

const timeOfDay =
  /(?:T|,?\s+)(\d{1,2}:\d{2}(?::\d{2}(?:\.\d+)?)?)\s*(?:[AP]M)?\s*(Z|UTC|[+-]\d{2}(?::?\d{2})?)?$/i;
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

/** Reads a date as spreadsheets and people spell it. */
export function parseDate(
  cell: string,
  calendar: Calendar,
  today: string,
  givenOrder?: DateOrder,
): DateReadings {
  const spelled = cell.normalize('NFKC');
  const [, time = '', zone] = timeOfDay.exec(spelled) ?? [];
  // An instant falls on a day of the platform zone. Midnight only pads a date, whatever zone it claims.
  if (zone !== undefined && /[1-9]/.test(time)) {
    const instant = DateTime.fromISO(
      spelled
        .replace(/\s*UTC$/i, 'Z')
        .replace(' ', 'T')
        .replace(' ', ''),
    );
    return inAnyOrder(instant.isValid ? calendar.dateOf(instant.toMillis()) : undefined);
  }
  const text = spelled.replace(timeOfDay, '');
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
