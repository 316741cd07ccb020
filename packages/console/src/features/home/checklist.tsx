import { CloseButton, Group, SimpleGrid } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { ArrowRight, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/use-api.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { useAccessOverview, useSignedIn } from '../../session/session.ts';
import { Titled } from '../../ui/cells.tsx';
import { Section } from '../../ui/section.tsx';
import { IconTile } from '../../ui/tag.tsx';
import { homeText } from './text.ts';

interface Step {
  name: keyof typeof homeText.en.steps;
  to: string;
  done: boolean;
}

/** The steps for this account's role, each ticked by what the account has really done. None until that is known. */
function useSteps(hasCalled: boolean): Step[] {
  const { isAdmin } = useSignedIn();
  const one = { query: { limit: 1 } };
  const access = useAccessOverview().data;
  const keys = useApi('listKeys', one).data?.keys;
  const requests = useApi('listAccessRequests', one).data?.accessRequests;
  const teams = useApi('listTeams', one).data?.teams;
  const summary = useApi('getAccountSummary', {}, { enabled: isAdmin }).data;
  if (!access || !keys || !requests || !teams || (isAdmin && !summary)) return [];

  const steps: (Step | false)[] = [
    isAdmin && { name: 'invite', to: '/admin/accounts', done: (summary?.accounts ?? 0) > 1 },
    isAdmin && { name: 'team', to: '/admin/teams', done: teams.length > 0 },
    access.canPublish && { name: 'publish', to: '/manage/apis/new', done: access.managesApis },
    { name: 'key', to: '/keys', done: keys.length > 0 },
    !access.canPublish && { name: 'apply', to: '/catalogue?access=approval', done: requests.length > 0 },
    { name: 'call', to: '/catalogue', done: hasCalled },
  ];
  return steps.filter((step) => step !== false);
}

function Steps({ hasCalled, dismiss }: { hasCalled: boolean; dismiss: () => void }): ReactNode {
  const text = useText(homeText);
  const common = useText(commonText);
  const steps = useSteps(hasCalled);
  const doneCount = steps.filter(({ done }) => done).length;
  if (doneCount === steps.length) return null;
  return (
    <Section
      title={text.checklist}
      description={text.stepsDone(doneCount, steps.length)}
      actions={<CloseButton aria-label={text.dismiss} onClick={dismiss} />}
    >
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
        {steps.map(({ name, to, done }) => (
          <Group key={name} wrap="nowrap" gap="sm" align="flex-start">
            <span role="img" aria-label={done ? common.done : text.toDo}>
              <IconTile icon={done ? Check : ArrowRight} tone={done ? 'good' : 'info'} />
            </span>
            <Titled title={text.steps[name].label} to={done ? undefined : to} below={text.steps[name].hint} />
          </Group>
        ))}
      </SimpleGrid>
    </Section>
  );
}

export function Checklist({ hasCalled }: { hasCalled: boolean }): ReactNode {
  const key = `sluice-checklist-hidden-${useSignedIn().account.id}`;
  const [hidden, setHidden] = useLocalStorage({ key, defaultValue: false, getInitialValueInEffect: false });
  return !hidden && <Steps hasCalled={hasCalled} dismiss={() => setHidden(true)} />;
}
