import { Group } from '@mantine/core';
import type { AccessSubscription } from '@sluice/contracts/public';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { Mono, Time, Titled } from '../../ui/cells.tsx';
import { SelectFilter } from '../../ui/filters.tsx';
import { PagedTable } from '../../ui/paged.tsx';
import { HttpMethod, HttpStatus } from '../../ui/tag.tsx';
import { usePageQuery } from '../../ui/use-page.ts';
import { useUrlText } from '../../ui/use-url-state.ts';
import { usageText } from '../usage/text.ts';
import { subscriptionText } from './text.ts';

export function EnvironmentFilter({ of }: { of: AccessSubscription }): ReactNode {
  const options = Object.fromEntries(of.environments.map((name) => [name, name]));
  return <SelectFilter name="environment" label={useText(usageText).anyEnvironment} options={options} />;
}

export function CallLog({ of: subscription }: { of: AccessSubscription }): ReactNode {
  const text = useText(usageText);
  const common = useText(commonText);
  const format = useFormat();
  const environment = useUrlText('environment');
  const query = useApi(
    'listAccessCalls',
    { params: { id: subscription.id }, query: { environment, ...usePageQuery() } },
    { refreshMs: 5000 },
  );
  return (
    <PagedTable
      label={useText(subscriptionText).callLog}
      query={query}
      rows={(page) => page.calls}
      rowKey={(call) => call.time + call.requestId}
      filtered={environment !== undefined}
      filters={<EnvironmentFilter of={subscription} />}
      empty={{ icon: ScrollText, title: text.emptyLog, body: text.emptyLogBody }}
      columns={[
        {
          header: common.time,
          kind: 'short',
          cell: (call) => <Titled plain title={<Time at={call.time} exact />} below={call.requestId} code />,
        },
        {
          header: text.request,
          cell: (call) => (
            <Group gap="xs" wrap="nowrap">
              <HttpMethod method={call.method} />
              <Mono>{call.path}</Mono>
            </Group>
          ),
        },
        { header: common.status, kind: 'short', cell: (call) => <HttpStatus status={call.status} /> },
        { header: text.environment, kind: 'short', cell: (call) => call.environment },
        { header: text.duration, kind: 'number', cell: (call) => format.milliseconds(call.durationMs) },
        { header: text.size, kind: 'number', cell: (call) => format.bytes(call.bytes) },
      ]}
    />
  );
}
