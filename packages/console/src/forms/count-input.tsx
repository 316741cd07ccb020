import { NumberInput, type NumberInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

/** What a `CountInput` holds: text while it is empty. */
export type Count = number | string;

export function toCount(count: number | null): Count {
  return count ?? '';
}

export function fromCount(count: Count): number | null {
  return count === '' ? null : Number(count);
}

/** A whole number. It does not clamp: a silently changed quota is worse than a refused one. */
export function CountInput(props: NumberInputProps): ReactNode {
  return (
    <NumberInput allowDecimal={false} allowNegative={false} thousandSeparator="," hideControls {...props} />
  );
}
