import { Button, Group, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { DataTable, type DataTableProps } from './data-table.tsx';
import { EmptyState, type EmptyStateProps } from './empty-state.tsx';
import { Loaded } from './loaded.tsx';
import { Section } from './section.tsx';
import { usePaging } from './use-page.ts';

interface ListPage {
  nextCursor?: string | null;
}

interface ListProps<Page, Row> {
  query: UseQueryResult<Page>;
  rows: (page: Page) => readonly Row[];
  empty: EmptyStateProps;
  /** Whether filters are set, so that an empty list means no match. */
  filtered?: boolean;
}

function Pager({ nextCursor }: ListPage): ReactNode {
  const common = useText(commonText);
  const paging = usePaging();
  if (paging.number === 1 && !nextCursor) return null;
  return (
    <Group component="nav" aria-label={common.paging} gap="xs" px="lg" py="sm">
      <Text c="dimmed" flex={1}>
        {paging.number && common.page(paging.number)}
      </Text>
      <Button
        variant="default"
        size="xs"
        leftSection={<ChevronLeft size={14} />}
        disabled={paging.number === 1}
        onClick={() => paging.back()}
      >
        {paging.number ? common.previous : common.firstPage}
      </Button>
      <Button
        variant="default"
        size="xs"
        rightSection={<ChevronRight size={14} />}
        disabled={!nextCursor}
        onClick={() => nextCursor && paging.forward(nextCursor)}
      >
        {common.next}
      </Button>
    </Group>
  );
}

/** One page of a list with its loading, error and empty states, and the way to the other pages. */
export function Paged<Page extends ListPage, Row>(
  props: ListProps<Page, Row> & { children: (rows: readonly Row[]) => ReactNode },
): ReactNode {
  const { query, rows, empty, filtered, children } = props;
  const common = useText(commonText);
  const nothing = filtered ? { icon: SearchX, title: common.noMatches, body: common.noMatchesBody } : empty;
  return (
    <Loaded query={query}>
      {(page) => (
        <div aria-busy={query.isPlaceholderData}>
          {rows(page).length === 0 ? <EmptyState {...nothing} /> : children(rows(page))}
          <Pager nextCursor={query.isPlaceholderData ? null : page.nextCursor} />
        </div>
      )}
    </Loaded>
  );
}

type PagedTableProps<Page, Row> = ListProps<Page, Row> &
  Omit<DataTableProps<Row>, 'rows'> & { filters?: ReactNode };

export function PagedTable<Page extends ListPage, Row>(props: PagedTableProps<Page, Row>): ReactNode {
  const { label, columns, rowKey, filters, ...list } = props;
  return (
    <Section flush>
      {filters && <FilterBar>{filters}</FilterBar>}
      <Paged {...list}>
        {(rows) => <DataTable label={label} columns={columns} rows={rows} rowKey={rowKey} />}
      </Paged>
    </Section>
  );
}

export function FilterBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <Group gap="xs" px="lg" py="sm" style={{ borderBottom: '1px solid var(--line)' }}>
      {children}
    </Group>
  );
}

export function byId(row: { id: string }): string {
  return row.id;
}
