import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Page } from '../../ui/page.tsx';
import { PushEditor } from './push-editor.tsx';
import { pushText } from './text.ts';

export default function NewPushPage(): ReactNode {
  return (
    <Page title={useText(pushText).create} parent={{ label: useText(navigationText).pushes, to: '/pushes' }}>
      <PushEditor />
    </Page>
  );
}
