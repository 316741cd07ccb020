import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Page } from '../../ui/page.tsx';
import { NewKeyButton } from './key-form.tsx';
import { KeyTable } from './key-table.tsx';
import { keyText } from './text.ts';

export default function KeysPage(): ReactNode {
  return (
    <Page
      title={useText(navigationText).keys}
      description={useText(keyText).description}
      actions={<NewKeyButton />}
    >
      <KeyTable view="mine" />
    </Page>
  );
}
