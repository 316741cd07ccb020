import { Button, Stack } from '@mantine/core';
import { stringifyJson } from '@sluice/client';
import type { AuditLogEntry } from '@sluice/contracts/public';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { readAccountName } from '../../api/names.ts';
import { useApi } from '../../api/use-api.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Mono, Time, Titled } from '../../ui/cells.tsx';
import { CodeBlock } from '../../ui/copy.tsx';
import { DayFilters, useDayFilters } from '../../ui/day-filters.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { Facts } from '../../ui/facts.tsx';
import { FilterChip } from '../../ui/filter-chip.tsx';
import { SearchFilter } from '../../ui/filters.tsx';
import { Page } from '../../ui/page.tsx';
import { byId, PagedTable } from '../../ui/paged.tsx';
import { Tag } from '../../ui/tag.tsx';
import { usePageQuery } from '../../ui/use-page.ts';
import { useUrlText } from '../../ui/use-url-state.ts';
import { auditText } from './text.ts';

function subjectNameOf({ subjectName, changes }: AuditLogEntry): string | undefined {
  return subjectName ?? (typeof changes['name'] === 'string' ? changes['name'] : undefined);
}

async function readSubjectName(subjectId: string): Promise<string | undefined> {
  return (await api.listAuditLog({ query: { subjectId } })).entries.map(subjectNameOf).find(Boolean);
}

function Details({ entry }: { entry: AuditLogEntry }): ReactNode {
  const text = useText(auditText);
  const common = useText(commonText);
  return (
    <Stack fz="sm">
      <Facts
        facts={[
          { label: common.time, value: <Time at={entry.occurredAt} exact /> },
          { label: text.actor, value: entry.actorEmail ?? text.system },
          { label: text.subject, value: <Mono>{entry.subjectId}</Mono>, wide: true },
          { label: text.requestId, value: entry.requestId && <Mono>{entry.requestId}</Mono>, wide: true },
        ]}
      />
      <CodeBlock label={text.changes} value={stringifyJson(entry.changes, 2)} />
    </Stack>
  );
}

function Actor({ entry }: { entry: AuditLogEntry }): ReactNode {
  const text = useText(auditText);
  const { actorAccountId: id, actorName, actorKeyId, actorKeyName } = entry;
  if (id === null) return text.system;
  return (
    <Titled
      title={actorName ?? id}
      to={`?actor=${id}`}
      below={actorKeyId ? text.viaKey(actorKeyName ?? actorKeyId) : text.viaConsole}
    />
  );
}

export default function AuditPage(): ReactNode {
  const text = useText(auditText);
  const common = useText(commonText);
  const title = useText(navigationText).audit;
  const filters = {
    action: useUrlText('action'),
    actorAccountId: useUrlText('actor'),
    subjectId: useUrlText('subject'),
    ...useDayFilters(),
  };
  const query = useApi('listAuditLog', { query: { ...filters, ...usePageQuery() } });
  return (
    <Page title={title} description={text.description}>
      <PagedTable
        label={title}
        query={query}
        rows={(page) => page.entries}
        rowKey={byId}
        filtered={Object.values(filters).some(Boolean)}
        filters={
          <>
            <SearchFilter name="action" label={text.search} />
            <DayFilters />
            <FilterChip name="actor" nameOf={readAccountName} />
            <FilterChip name="subject" nameOf={readSubjectName} />
          </>
        }
        empty={{ icon: ScrollText, title: text.empty }}
        columns={[
          { header: common.time, kind: 'short', cell: (entry) => <Time at={entry.occurredAt} exact /> },
          { header: text.actor, cell: (entry) => <Actor entry={entry} /> },
          { header: text.action, kind: 'short', cell: (entry) => <Tag>{entry.action}</Tag> },
          {
            header: text.subject,
            cell: (entry) => (
              <Titled
                plain
                title={subjectNameOf(entry) ?? <Mono>{entry.subjectId}</Mono>}
                to={`?${new URLSearchParams({ subject: entry.subjectId })}`}
              />
            ),
          },
          {
            header: common.actions,
            kind: 'actions',
            cell: (entry) => (
              <Button
                variant="default"
                size="xs"
                onClick={() => openDialog(entry.action, <Details entry={entry} />, 'lg')}
              >
                {text.details}
              </Button>
            ),
          },
        ]}
      />
    </Page>
  );
}
