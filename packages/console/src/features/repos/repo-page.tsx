import type { Repo, StatsRow } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { navigationText } from '../../shell/text.ts';
import { Mono } from '../../ui/cells.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { OutsideLink } from '../../ui/outside-link.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { Stats, type Stat } from '../../ui/stats.tsx';
import { Tag, Tags } from '../../ui/tag.tsx';
import { useIdParams } from '../../ui/use-url-state.ts';
import { StarHistory } from './star-history.tsx';
import { repoText } from './text.ts';

function Totals({ day }: { day: StatsRow }): ReactNode {
  const text = useText(repoText);
  const format = useFormat();
  const stat = (label: string, total: number | null, delta: number | null): Stat => ({
    label,
    value: format.number(total),
    hint: delta !== null && day.date && text.changeOn(format.signed(delta), format.shortDate(day.date)),
  });
  return (
    <Stats
      stats={[
        stat(text.stars, day.totalStars, day.deltaStars),
        stat(text.forks, day.totalForks, day.deltaForks),
        stat(text.watchers, day.totalWatchers, day.deltaWatchers),
        stat(text.openIssues, day.totalOpenIssues, day.deltaOpenIssues),
      ]}
    />
  );
}

function Details({ repo }: { repo: Repo }): ReactNode {
  const text = useText(repoText);
  const common = useText(commonText);
  const { projectType, categoryCode, status } = repo.classification;
  return (
    <Section title={text.details}>
      <Facts
        facts={[
          { label: 'GitHub', value: <OutsideLink href={repo.url}>{repo.fullName}</OutsideLink> },
          {
            label: text.homepage,
            value: repo.homepage && <OutsideLink href={repo.homepage}>{repo.homepage}</OutsideLink>,
          },
          { label: text.type, value: projectType ? text.types[projectType] : text.noProject },
          { label: text.category, value: categoryCode },
          { label: common.status, value: status && text.statuses[status] },
          { label: text.language, value: repo.language },
          { label: text.license, value: repo.license },
          { label: common.id, value: <Mono>{repo.id}</Mono> },
          { label: text.topics, value: repo.topics.length > 0 && <Tags values={repo.topics} />, wide: true },
        ]}
      />
    </Section>
  );
}

export default function RepoPage(): ReactNode {
  const text = useText(repoText);
  const names = useText(navigationText);
  return (
    <Loaded query={useApi('getRepo', { params: useIdParams() })}>
      {({ repo, latestStats: { daily } }) => (
        <Page
          title={repo.fullName}
          description={repo.description}
          parent={{ label: names.repos, to: '/repos' }}
          badge={repo.archived && <Tag tone="waiting">{text.archived}</Tag>}
        >
          {repo.availability === 'unavailable' && <Notice tone="waiting">{text.unavailable}</Notice>}
          {daily && <Totals day={daily} />}
          <StarHistory id={repo.id} lastDate={daily?.date} />
          <Details repo={repo} />
        </Page>
      )}
    </Loaded>
  );
}
