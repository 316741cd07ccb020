import { Button } from '@mantine/core';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { useSetUrlState, useUrlText } from './use-url-state.ts';

/** A filter that was set by following a link. Pressing it takes it off. */
export function FilterChip({ name, label }: { name: string; label?: string | null }): ReactNode {
  const common = useText(commonText);
  const value = useUrlText(name);
  const setUrlState = useSetUrlState();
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
