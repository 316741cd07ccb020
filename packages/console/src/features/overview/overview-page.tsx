import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { noValue, useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { useAccessOverview } from '../../session/session.ts';
import { navigationText } from '../../shell/text.ts';
import { Time, Titled } from '../../ui/cells.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Item, ItemList } from '../../ui/item-list.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { Split } from '../../ui/split.tsx';
import { Stats } from '../../ui/stats.tsx';
import { ViewAll } from '../../ui/view-all.tsx';
import { PushStatus } from '../pushes/push-state.tsx';
import { radarText } from '../radar/text.ts';
import { Busiest } from '../usage/busiest.tsx';
import { CallsChart, FigureStats } from '../usage/figures.tsx';
import { overviewText } from './text.ts';

const refresh = { refreshMs: 15_000 };
const failingPushes = '/pushes?view=all&failing=true';

/** Each count comes from its own service, so one that is down leaves a dash and the rest stand. */
function Counts(): ReactNode {
  const text = useText(overviewText);
  const names = useText(navigationText);
  const { statuses } = useText(radarText);
  const format = useFormat();
  const access = useAccessOverview().data;
  const totals = useApi('getAccessTotals', {}, refresh).data;
  const accounts = useApi('getAccountSummary', {}, refresh).data;
  const pushes = useApi('getPushOverview', {}, refresh).data;
  const run = useApi('listRuns', { query: { limit: 1 } }, refresh).data?.runs[0];
  return (
    <Stats
      stats={[
        {
          label: text.toReview,
          to: '/manage/requests?status=process',
          value: format.number(access?.requestsToReview),
          hint: totals && text.activeSubscriptions(totals.managedActiveSubscriptions),
        },
        {
          label: text.backlog,
          to: '/pushes?view=all',
          value: format.number(pushes?.backlog),
          hint: pushes && text.pushes(pushes.subscriptions),
        },
        {
          label: text.failing,
          to: failingPushes,
          value: format.number(pushes?.failing),
          tone: pushes?.failing ? 'bad' : undefined,
          hint: pushes && text.disabled(pushes.disabled),
        },
        {
          label: names.accounts,
          to: '/admin/accounts',
          value: format.number(accounts?.accounts),
          hint: accounts && text.liveKeys(accounts.liveKeys),
        },
        {
          label: text.lastRun,
          to: '/admin/radar',
          value: run ? statuses[run.status] : noValue,
          tone: run?.status === 'failed' ? 'bad' : undefined,
          hint: run && <Time at={run.createdAt} />,
        },
      ]}
    />
  );
}

function FailingSubscribers(): ReactNode {
  const text = useText(overviewText);
  const query = useApi('listSubscriptions', { query: { view: 'all', failing: 'true', limit: 4 } }, refresh);
  return (
    <Section title={text.failing} flush actions={<ViewAll to={failingPushes} />}>
      <Loaded query={query}>
        {({ subscriptions }) =>
          subscriptions.length === 0 ? (
            <EmptyState icon={CircleCheck} tone="good" title={text.allHealthy} />
          ) : (
            <ItemList>
              {subscriptions.map((push) => (
                <Item key={push.id} end={<PushStatus of={push} />}>
                  <Titled
                    title={push.name}
                    to={`/pushes/${push.id}`}
                    below={[push.accountName, push.lastError].filter(Boolean).join(' · ')}
                  />
                </Item>
              ))}
            </ItemList>
          )
        }
      </Loaded>
    </Section>
  );
}

export default function OverviewPage(): ReactNode {
  const usage = useApi('getUsage', { query: { limit: 5 } }, refresh);
  return (
    <Page title={useText(navigationText).overview} description={useText(overviewText).description}>
      <Counts />
      <Split side={<FailingSubscribers />} level>
        <Loaded query={usage}>
          {({ days }) => <CallsChart days={days} actions={<ViewAll to="/usage" />} />}
        </Loaded>
      </Split>
      {usage.data && <FigureStats totals={usage.data.totals} />}
      {usage.data && <Busiest usage={usage.data} />}
    </Page>
  );
}
