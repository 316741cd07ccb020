import { Anchor, Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './layout.module.css';
import type { Tone } from './tag.tsx';

export interface Stat {
  label: string;
  value: ReactNode;
  hint?: ReactNode;
  tone?: Tone;
  to?: string;
}

export function Stats({ stats }: { stats: Stat[] }): ReactNode {
  return (
    <div className={classes.stats}>
      {stats.map(({ label, value, hint, tone, to }) => (
        <Paper key={label} withBorder px="lg" py="md" role="group" aria-label={label}>
          <Text c="dimmed" fz={13} fw={500}>
            {to ? (
              <Anchor component={Link} to={to} td="none">
                {label}
              </Anchor>
            ) : (
              label
            )}
          </Text>
          <Text fz={24} fw={620} lh={1.35} lts="-0.02em" data-tone={tone} c={tone && 'var(--tone)'}>
            {value}
          </Text>
          {hint && (
            <Text c="dimmed" size="xs">
              {hint}
            </Text>
          )}
        </Paper>
      ))}
    </div>
  );
}
