import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Page } from '../../ui/page.tsx';
import { UrlTabs } from '../../ui/url-tabs.tsx';
import { ImportHistory } from './import-history.tsx';
import { Projects } from './projects.tsx';
import { Runs, StartRunButton } from './runs.tsx';
import { radarText } from './text.ts';

export default function RadarPage(): ReactNode {
  const text = useText(radarText);
  return (
    <Page title={useText(navigationText).radar} description={text.description} actions={<StartRunButton />}>
      <UrlTabs
        tabs={[
          { id: 'runs', label: text.runs, content: <Runs /> },
          { id: 'projects', label: text.projects, content: <Projects /> },
          { id: 'import', label: text.import, content: <ImportHistory /> },
        ]}
      />
    </Page>
  );
}
