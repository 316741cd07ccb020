import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './shell.module.css';

export function Brand(): ReactNode {
  return (
    <Link to="/" className={classes.brand}>
      <img src="/logo.svg" alt="" width={26} height={26} />
      Sluice
    </Link>
  );
}
