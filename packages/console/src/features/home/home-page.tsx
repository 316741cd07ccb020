import { Button } from '@mantine/core';
import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi } from '../../api/use-api.ts';
import { noValue, useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { useAccessOverview, useSignedIn } from '../../session/session.ts';
import { navigationText } from '../../shell/text.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { Split } from '../../ui/split.tsx';
import { Stats } from '../../ui/stats.tsx';
import { ViewAll } from '../../ui/view-all.tsx';
import { BrowseButton } from '../catalogue/browse-button.tsx';
import { NotificationList } from '../notifications/notification-list.tsx';
import { notificationText } from '../notifications/text.ts';
import { Busiest } from '../usage/busiest.tsx';
import { CallsChart } from '../usage/figures.tsx';
import { usageText } from '../usage/text.ts';
import { Checklist } from './checklist.tsx';
import { homeText } from './text.ts';

function Latest(): ReactNode {
  const text = useText(notificationText);
  return (
    <Section title={useText(navigationText).notifications} flush actions={<ViewAll to="/notifications" />}>
      <Loaded query={useApi('listNotifications', { query: { limit: 3 } })}>
        {({ notifications }) =>
          notifications.length > 0 ? (
            <NotificationList notifications={notifications} brief />
          ) : (
            <EmptyState icon={Bell} title={text.empty} body={text.emptyBody} />
          )
        }
      </Loaded>
    </Section>
  );
}

export default function HomePage(): ReactNode {
  const text = useText(homeText);
  const words = useText(usageText);
  const format = useFormat();
  const { account } = useSignedIn();
  const access = useAccessOverview().data;
  const usage = useApi('getUsage', { query: { accountId: account.id, limit: 5 } });
  const totals = usage.data?.totals;
  const review = (
    <Button component={Link} to="/manage/requests?status=process" size="xs" my={-4}>
      {text.review}
    </Button>
  );
  return (
    <Page title={text.welcome(account.name)} description={text.description} actions={<BrowseButton />}>
      {access && access.requestsToReview > 0 && (
        <Notice action={review}>{text.toReview(access.requestsToReview)}</Notice>
      )}
      {totals && <Checklist hasCalled={totals.calls > 0} />}
      <Stats
        stats={[
          { label: words.calls, to: '/usage?whose=mine', value: format.number(totals?.calls) },
          {
            label: words.successRate,
            to: '/usage?whose=mine',
            value: totals?.calls ? format.percent(totals.successRate) : noValue,
          },
          { label: text.active, to: '/subscriptions', value: format.number(access?.myActiveSubscriptions) },
          { label: text.open, to: '/requests', value: format.number(access?.myOpenRequests) },
        ]}
      />
      <Split side={<Latest />} level>
        <Loaded query={usage}>{({ days }) => <CallsChart days={days} />}</Loaded>
      </Split>
      {usage.data && <Busiest usage={usage.data} />}
    </Page>
  );
}
