import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './layout.module.css';

interface SplitProps {
  side: ReactNode;
  /** Makes the two columns end level. */
  level?: boolean;
  children: ReactNode;
}

/** A wide column and a narrow one beside it, or below it on a small screen. */
export function Split({ side, level, children }: SplitProps): ReactNode {
  return (
    <div className={classes.split} data-level={level}>
      <Stack gap="lg">{children}</Stack>
      <Stack gap="lg">{side}</Stack>
    </div>
  );
}
