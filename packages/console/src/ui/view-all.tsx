import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';

export function ViewAll({ to }: { to: string }): ReactNode {
  return (
    <Anchor component={Link} to={to} fw={500}>
      {useText(commonText).viewAll}
    </Anchor>
  );
}
