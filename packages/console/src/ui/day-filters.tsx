import { Group, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { startOfDay } from '../session/dates.ts';
import { useSetUrlState, useUrlText } from './use-url-state.ts';

function DateFilter({
  name,
  label,
  fallback = '',
}: {
  name: string;
  label: string;
  fallback?: string;
}): ReactNode {
  const value = useUrlText(name) ?? fallback;
  const setUrlState = useSetUrlState();
  const [draft, setDraft] = useState<string>();
  return (
    <TextInput
      type="date"
      aria-label={label}
      title={label}
      min="2000-01-01"
      max="2999-12-31"
      value={draft ?? value}
      onChange={({ currentTarget }) => {
        setDraft(currentTarget.value);
        // A year that is being typed passes through 0002, 0020 and 0202.
        if (currentTarget.validity.valid) setUrlState({ [name]: currentTarget.value });
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}

/** The days `from` and `to` of the address. The props are shown while it has none. */
export function DayFilters({ from, to }: { from?: string; to?: string }): ReactNode {
  const common = useText(commonText);
  return (
    <Group gap={6} wrap="nowrap">
      <DateFilter name="from" label={common.from} fallback={from} />
      –
      <DateFilter name="to" label={common.to} fallback={to} />
    </Group>
  );
}

/** Those days as instants in the reader's zone, the last one included. */
export function useDayFilters(): { from: string | undefined; to: string | undefined } {
  return { from: startOfDay(useUrlText('from')), to: startOfDay(useUrlText('to'), 1) };
}
