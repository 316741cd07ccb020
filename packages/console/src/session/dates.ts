import { useSignedIn } from './session.ts';

/** `YYYY-MM-DD`, so many days later. */
export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/** The `YYYY-MM-DD` of an instant in a zone, by default the reader's. */
export function dateIn(timeZone: string | undefined, instant: Date): string {
  return instant.toLocaleDateString('sv', { timeZone });
}

/** Today in the platform zone, which need not be the reader's today. */
export function useToday(): string {
  return dateIn(useSignedIn().timeZone, new Date());
}

/** The instant at which a `YYYY-MM-DD` day, or one so many days later, starts for the reader. */
export function startOfDay(date: string | undefined, daysLater = 0): string | undefined {
  if (date === undefined || Number.isNaN(Date.parse(date))) return undefined;
  return new Date(`${addDays(date, daysLater)}T00:00:00`).toJSON();
}
