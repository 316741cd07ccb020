import type { ReactNode } from 'react';
import classes from './layout.module.css';

interface Fact {
  label: string;
  value: ReactNode;
  wide?: boolean;
}

/** Labelled values. One without a value is left out. */
export function Facts({ facts }: { facts: Fact[] }): ReactNode {
  return (
    <dl className={classes.facts}>
      {facts
        .filter(({ value }) => Boolean(value) || value === 0)
        .map(({ label, value, wide }) => (
          <div key={label} data-wide={wide}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
