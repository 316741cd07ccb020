import { Button } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { useSetUrlState, useUrlText } from './use-url-state.ts';

interface FilterChipProps {
  /** The parameter of the address that holds the value. */
  name: string;
  /** Reads the name of an id. The filtered list cannot give it, since other filters may leave that empty. */
  nameOf?: (id: string) => Promise<string | undefined>;
}

/** A filter that was set by following a link. Pressing it takes it off. */
export function FilterChip({ name, nameOf }: FilterChipProps): ReactNode {
  const common = useText(commonText);
  const value = useUrlText(name);
  const setUrlState = useSetUrlState();
  const { data: label } = useQuery({
    queryKey: ['filterName', useLocation().pathname, name, value],
    queryFn: value && nameOf ? async () => (await nameOf(value)) ?? value : skipToken,
  });
  if (!value) return null;
  return (
    <Button
      variant="default"
      maw="20rem"
      fw={500}
      rightSection={<X size={14} />}
      aria-label={`${common.remove}: ${label ?? value}`}
      onClick={() => setUrlState({ [name]: null })}
    >
      {label ?? value}
    </Button>
  );
}
