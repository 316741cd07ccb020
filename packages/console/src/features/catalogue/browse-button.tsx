import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useText } from '../../i18n/language.ts';
import { catalogueText } from './text.ts';

export function BrowseButton(): ReactNode {
  return (
    <Button component={Link} to="/catalogue" variant="default">
      {useText(catalogueText).browse}
    </Button>
  );
}
