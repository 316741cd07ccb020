import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Page } from '../../ui/page.tsx';
import { catalogueText } from '../catalogue/text.ts';
import { ApiEditor } from './api-editor.tsx';

export default function PublishPage(): ReactNode {
  return (
    <Page
      title={useText(catalogueText).publish}
      parent={{ label: useText(navigationText).myApis, to: '/manage/apis' }}
    >
      <ApiEditor />
    </Page>
  );
}
