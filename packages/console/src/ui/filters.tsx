import { NativeSelect, SegmentedControl, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSetUrlState, useUrlText } from './use-url-state.ts';

interface FilterProps {
  /** The parameter of the address that holds the value. */
  name: string;
  label: string;
}

export function SearchFilter({ name = 'q', label }: { name?: string; label: string }): ReactNode {
  const inAddress = useUrlText(name) ?? '';
  const setUrlState = useSetUrlState();
  const [draft, setDraft] = useState<string>();
  const publish = useDebouncedCallback((value: string) => setUrlState({ [name]: value.trim() }), 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      flex="1 1 14rem"
      maw="24rem"
      maxLength={200}
      value={draft ?? inAddress}
      onChange={({ currentTarget: { value } }) => {
        setDraft(value);
        publish(value);
      }}
      onBlur={() => {
        publish.flush();
        setDraft(undefined);
      }}
    />
  );
}

interface ChoiceProps extends FilterProps {
  /** Labels by value. */
  options: Record<string, string>;
}

export function toOptions(options: Record<string, string>): { value: string; label: string }[] {
  return Object.entries(options).map(([value, label]) => ({ value, label }));
}

/** `label` doubles as the option that filters nothing, as in "All statuses". */
export function SelectFilter({ name, label, options }: ChoiceProps): ReactNode {
  const value = useUrlText(name) ?? '';
  const setUrlState = useSetUrlState();
  return (
    <NativeSelect
      aria-label={label}
      maw="16rem"
      data={[{ value: '', label }, ...toOptions(options)]}
      value={value}
      onChange={(event) => setUrlState({ [name]: event.currentTarget.value })}
    />
  );
}

export function SegmentFilter({ name, label, options, value }: ChoiceProps & { value: string }): ReactNode {
  const setUrlState = useSetUrlState();
  return (
    <SegmentedControl
      aria-label={label}
      data={toOptions(options)}
      value={value}
      onChange={(next) => setUrlState({ [name]: next })}
    />
  );
}
