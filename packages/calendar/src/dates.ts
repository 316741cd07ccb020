import { DateTime } from 'luxon';

// Dates are `YYYY-MM-DD` and compare as strings. Their arithmetic is the same in every zone.

export function parseDate(date: string): DateTime {
  return DateTime.fromISO(date, { zone: 'utc' });
}

export function formatDate(dateTime: DateTime): string {
  const date = dateTime.toISODate();
  if (date === null) throw new RangeError(`Not a date: ${dateTime.invalidExplanation}`);
  return date;
}

export function addDays(date: string, days: number): string {
  return formatDate(parseDate(date).plus({ days }));
}

/** 29 February becomes 28 February in a year that has none. */
export function addYears(date: string, years: number): string {
  return formatDate(parseDate(date).plus({ years }));
}

/** Negative when `to` is the earlier date. */
export function daysBetween(from: string, to: string): number {
  return parseDate(to).diff(parseDate(from), 'days').days;
}
