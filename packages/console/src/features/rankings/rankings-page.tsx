import { Group, Progress, SegmentedControl, Text } from '@mantine/core';
import { cadenceSchema, type Cadence } from '@sluice/contracts/core';
import type { RankedPeriod, RankingRow } from '@sluice/contracts/public';
import { Trophy } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Titled } from '../../ui/cells.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { SegmentFilter, SelectFilter, toOptions } from '../../ui/filters.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { FilterBar } from '../../ui/paged.tsx';
import { Section } from '../../ui/section.tsx';
import { useSetUrlState, useUrlChoice, useUrlText } from '../../ui/use-url-state.ts';
import { repoText } from '../repos/text.ts';
import { rankingText } from './text.ts';

const routes = {
  daily: 'getDailyRanking',
  weekly: 'getWeeklyRanking',
  monthly: 'getMonthlyRanking',
} as const;

/** A period as the address has it: `2026-12-31`, or a year with a week or a month, as `2026-12`. */
function nameOf({ date, year, week, month }: Omit<RankedPeriod, 'period'>): string {
  return date ?? `${year}-${week ?? month}`;
}

function queryOf(
  cadence: Cadence,
  name: string | undefined,
): { date?: string } | { year?: number; week?: number } | { year?: number; month?: number } {
  if (name === undefined || cadence === 'daily') return { date: name };
  const [year, part] = name.split('-').map(Number);
  return cadence === 'weekly' ? { year, week: part } : { year, month: part };
}

function Ranks({ rows, label }: { rows: RankingRow[]; label: string }): ReactNode {
  const text = useText(rankingText);
  const repos = useText(repoText);
  const format = useFormat();
  if (rows.length === 0) return <EmptyState icon={Trophy} title={text.empty} body={text.emptyBody} />;
  const most = Math.max(1, ...rows.map(({ delta }) => delta));
  return (
    <DataTable
      label={label}
      rows={rows}
      rowKey={(row) => row.repoId}
      columns={[
        {
          header: repos.repo,
          cell: (row) => (
            <Group wrap="nowrap" gap="sm">
              <Text miw="1.6rem" fw={650} c={row.rank <= 3 ? undefined : 'dimmed'}>
                {row.rank}
              </Text>
              <Titled title={row.fullName} to={`/repos/${row.repoId}`} below={row.description} />
            </Group>
          ),
        },
        {
          header: repos.newStars,
          kind: 'short',
          cell: (row) => (
            <Group wrap="nowrap" gap="xs">
              <Text miw="3.5rem" fw={550}>
                {format.signed(row.delta)}
              </Text>
              <Progress
                aria-hidden
                w={120}
                size={6}
                color="var(--series-main)"
                value={(100 * Math.max(0, row.delta)) / most}
              />
            </Group>
          ),
        },
        { header: text.growth, kind: 'number', cell: (row) => format.percent(row.relativeGrowth) },
        { header: repos.stars, kind: 'number', cell: (row) => format.number(row.stars) },
      ]}
    />
  );
}

export default function RankingsPage(): ReactNode {
  const text = useText(rankingText);
  const repos = useText(repoText);
  const format = useFormat();
  const setUrlState = useSetUrlState();
  const cadence = useUrlChoice('cadence', cadenceSchema.options) ?? 'daily';
  const order = useUrlChoice('order', ['byRelativeGrowth']) ?? 'trending';
  const ranking = useApi(routes[cadence], {
    query: { ...queryOf(cadence, useUrlText('period')), limit: 100 },
  });
  const periods = useApi('listRankedPeriods', { query: { cadence, limit: 400 } }).data?.periods ?? [];
  const labelOf = ({ date, year, week, month }: Omit<RankedPeriod, 'period'>): string =>
    date
      ? format.date(date)
      : year && week
        ? text.week(year, week)
        : year && month
          ? format.month(year, month)
          : '';

  return (
    <Page title={useText(navigationText).rankings} description={text.description}>
      <Section flush>
        <FilterBar>
          <SegmentedControl
            aria-label={repos.cadence}
            data={toOptions(repos.cadences)}
            value={cadence}
            onChange={(next) => setUrlState({ cadence: next, period: null })}
          />
          <SelectFilter
            name="period"
            label={text.latest}
            options={Object.fromEntries(periods.map((one) => [nameOf(one), labelOf(one)]))}
          />
          <SegmentFilter name="order" label={text.order} options={text.orders} value={order} />
          <Text c="dimmed" ml="auto">
            {ranking.data && labelOf(ranking.data)}
          </Text>
        </FilterBar>
        <Loaded query={ranking}>{(data) => <Ranks rows={data[order]} label={text.orders[order]} />}</Loaded>
      </Section>
    </Page>
  );
}
