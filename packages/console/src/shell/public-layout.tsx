import { Box, Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, Outlet } from 'react-router';
import { useText } from '../i18n/language.ts';
import { useSession } from '../session/session.ts';
import { Brand } from './brand.tsx';
import { Preferences } from './preferences.tsx';
import classes from './shell.module.css';
import { shellText } from './text.ts';

export function PublicLayout(): ReactNode {
  const text = useText(shellText);
  const account = useSession().data?.account;
  return (
    <>
      <header className={classes.header}>
        <Brand />
        <Box flex={1} />
        <Preferences />
        <Button component={Link} to="/" size="xs" ml={4}>
          {account ? text.openConsole : text.signIn}
        </Button>
      </header>
      <main className={classes.main}>
        <Outlet />
      </main>
    </>
  );
}
