import { periodLabel, type Calendar } from '@sluice/calendar';
import type { Cadence } from '@sluice/contracts/core';
import type { StatsRow } from '@sluice/contracts/public';
import { LRUCache } from 'lru-cache';

export type PeriodName = Pick<StatsRow, 'period' | 'date' | 'yearWeek' | 'yearMonth'>;

/** From a period's first date to its opening instant and its label. */
export type NamePeriod = (cadence: Cadence, period: string) => PeriodName;

const labelFields = { daily: 'date', weekly: 'yearWeek', monthly: 'yearMonth' } as const;

/** Zone arithmetic costs more than all else that goes into a row, and the same periods come again and again. */
export function createPeriodNamer(calendar: Calendar): NamePeriod {
  const names = new LRUCache<string, PeriodName>({ max: 20_000 });
  return (cadence, period) => {
    const key = cadence + period;
    let name = names.get(key);
    if (!name) {
      name = {
        period: calendar.startOf(period).toISOString(),
        [labelFields[cadence]]: periodLabel(cadence, period),
      };
      names.set(key, name);
    }
    return name;
  };
}
