import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { addDays, useToday } from '../../session/dates.ts';
import { DayFilters } from '../../ui/day-filters.tsx';
import { useSetUrlState, useUrlText } from '../../ui/use-url-state.ts';
import { usageText } from './text.ts';

export interface DateRange {
  from: string;
  to: string;
}

/** The range in the address; by default the last 30 days of the platform zone. */
export function useDateRange(): DateRange {
  const today = useToday();
  return { from: useUrlText('from') ?? addDays(today, -29), to: useUrlText('to') ?? today };
}

export function DateRangeFilter(): ReactNode {
  const text = useText(usageText);
  const today = useToday();
  const { from, to } = useDateRange();
  const setUrlState = useSetUrlState();
  return (
    <>
      <SegmentedControl
        aria-label={text.range}
        data={[7, 30, 90].map((days) => ({ value: addDays(today, 1 - days), label: text.lastDays(days) }))}
        value={to === today ? from : ''}
        onChange={(start) => setUrlState({ from: start, to: null })}
      />
      <DayFilters from={from} to={to} />
    </>
  );
}
