import type { CallFigures } from '@sluice/contracts/public';
import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { noValue, useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { Chart } from '../../ui/chart.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Section } from '../../ui/section.tsx';
import { Stats } from '../../ui/stats.tsx';
import { usageText } from './text.ts';

export type Day = CallFigures & { date: string };

export function FigureStats({ totals }: { totals: CallFigures }): ReactNode {
  const text = useText(usageText);
  const format = useFormat();
  return (
    <Stats
      stats={[
        { label: text.calls, value: format.number(totals.calls) },
        { label: text.successRate, value: totals.calls ? format.percent(totals.successRate) : noValue },
        { label: text.failures, value: format.number(totals.failures) },
        { label: text.latency, value: totals.calls ? format.milliseconds(totals.averageLatencyMs) : noValue },
        { label: text.bytes, value: format.bytes(totals.bytes) },
      ]}
    />
  );
}

export function CallsChart({ days, actions }: { days: Day[]; actions?: ReactNode }): ReactNode {
  const text = useText(usageText);
  const format = useFormat();
  return (
    <Section title={text.callsByDay} actions={actions}>
      {days.some(({ calls }) => calls > 0) ? (
        <Chart
          label={text.callsByDay}
          kind="bars"
          height={250}
          points={days.map(({ date, successes, failures }) => ({
            x: format.shortDate(date),
            successes,
            failures,
          }))}
          series={[
            { name: 'successes', label: text.successes, color: 'main' },
            { name: 'failures', label: text.failures, color: 'bad' },
          ]}
          formatValue={format.number}
          formatTick={format.compact}
        />
      ) : (
        <EmptyState icon={ChartColumn} title={text.empty} body={text.emptyBody} />
      )}
    </Section>
  );
}

export function LatencyChart({ days }: { days: Day[] }): ReactNode {
  const text = useText(usageText);
  const format = useFormat();
  return (
    <Section title={text.latency}>
      <Chart
        label={text.latency}
        kind="area"
        height={250}
        points={days.map((day) => ({
          x: format.shortDate(day.date),
          latency: day.calls ? day.averageLatencyMs : null,
        }))}
        series={[{ name: 'latency', label: text.latency, color: 'other' }]}
        formatValue={format.milliseconds}
      />
    </Section>
  );
}
