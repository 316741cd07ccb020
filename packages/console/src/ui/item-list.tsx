import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './list.module.css';

export function ItemList({ children }: { children: ReactNode }): ReactNode {
  return <ul className={classes.list}>{children}</ul>;
}

export function Item({
  start,
  end,
  children,
}: {
  start?: ReactNode;
  end?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li>
      {start}
      <Box flex={1} miw={0}>
        {children}
      </Box>
      {end}
    </li>
  );
}
