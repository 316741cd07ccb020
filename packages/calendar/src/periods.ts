import { DateTime } from 'luxon';
import { formatDate, parseDate } from './dates.ts';

// A period is a day, an ISO week or a month, and is named by its first date.

const units = { daily: 'day', weekly: 'week', monthly: 'month' } as const;

export type Cadence = keyof typeof units;

/** The period that holds the date. */
export function periodOf(cadence: Cadence, date: string): string {
  return formatDate(parseDate(date).startOf(units[cadence]));
}

export function addPeriods(cadence: Cadence, period: string, count: number): string {
  return formatDate(parseDate(period).plus({ [units[cadence]]: count }));
}

/** Around New Year the week's year can differ from the date's. */
export function isoWeekOf(date: string): { year: number; week: number } {
  const { weekYear, weekNumber } = parseDate(date);
  return { year: weekYear, week: weekNumber };
}

export function monthOf(date: string): { year: number; month: number } {
  const { year, month } = parseDate(date);
  return { year, month };
}

/** The week's Monday, or undefined for week 53 of a year that has 52. */
export function periodOfIsoWeek(year: number, week: number): string | undefined {
  return DateTime.fromObject({ weekYear: year, weekNumber: week }, { zone: 'utc' }).toISODate() ?? undefined;
}

export function periodOfMonth(year: number, month: number): string {
  return formatDate(DateTime.utc(year, month));
}

/** `2026-12-28`, `2026-W53` or `2026-12`. */
export function periodLabel(cadence: Cadence, period: string): string {
  if (cadence === 'daily') return period;
  return cadence === 'weekly' ? (parseDate(period).toISOWeekDate() ?? '').slice(0, 8) : period.slice(0, 7);
}
