import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';

interface UrlTabsProps {
  /** The first is the default. `false` stands for a tab that does not apply. */
  tabs: ({ id: string; label: string; content: ReactNode } | false)[];
}

/** Tabs with an address each. A tab's own filters end with it. */
export function UrlTabs({ tabs }: UrlTabsProps): ReactNode {
  const [params, setParams] = useSearchParams();
  const shown = tabs.filter((tab) => tab !== false);
  const current = shown.find(({ id }) => id === params.get('tab')) ?? shown[0];
  return (
    <Tabs
      value={current?.id}
      onChange={(tab) => setParams(tab ? { tab } : {}, { preventScrollReset: true })}
      keepMounted={false}
    >
      <Tabs.List mb="lg">
        {shown.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {shown.map(({ id, content }) => (
        <Tabs.Panel key={id} value={id}>
          {content}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
