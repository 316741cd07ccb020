import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { PublishedApi } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi } from '../../api/use-api.ts';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { openDialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { NewKeyButton } from '../keys/key-form.tsx';
import { ApplicationForm } from '../requests/application-form.tsx';
import { RequestStatus } from '../requests/request-status.tsx';
import { requestText } from '../requests/text.ts';
import { SubscriptionStatus } from '../subscriptions/standing.tsx';
import { catalogueText } from './text.ts';
import { useEligibility, type KeyEligibility } from './use-eligibility.ts';

function Standing({ id }: { id: string }): ReactNode {
  const { data } = useApi('getAccessSubscription', { params: { id } });
  return data && <SubscriptionStatus status={data.status} />;
}

function KeyStanding({ of }: { of: KeyEligibility }): ReactNode {
  const text = useText(catalogueText);
  const format = useFormat();
  const { key, message, requestId, subscriptionId, opensOn } = of;
  return (
    <div>
      <Group justify="space-between" gap="xs" mb={2}>
        <Text fw={550} miw={0}>
          {key.name}
        </Text>
        {requestId ? <RequestStatus status="process" /> : subscriptionId && <Standing id={subscriptionId} />}
      </Group>
      <Text size="xs" c="dimmed">
        {opensOn
          ? text.opensOn(format.date(opensOn))
          : (message ?? (subscriptionId ? text.mayExtend : text.notApplied))}{' '}
        {(requestId ?? subscriptionId) && (
          <Anchor
            display="inline-block"
            component={Link}
            to={requestId ? `/requests/${requestId}` : `/subscriptions/${subscriptionId}`}
          >
            {requestId ? text.viewRequest : text.viewSubscription}
          </Anchor>
        )}
      </Text>
    </div>
  );
}

function Application({ api }: { api: PublishedApi }): ReactNode {
  const text = useText(catalogueText);
  const { apply } = useText(requestText);
  return (
    <Loaded query={useEligibility(api.id)}>
      {(keys) => (
        <Stack gap="sm">
          {keys.map((one) => (
            <KeyStanding key={one.keyId} of={one} />
          ))}
          {keys.some(({ canApply }) => canApply) ? (
            <Button onClick={() => openDialog(apply, <ApplicationForm api={api} keys={keys} />, 'lg')}>
              {apply}
            </Button>
          ) : (
            <>
              <Text c="dimmed" size="xs">
                {keys.length === 0 ? text.noKey : text.noneMayApply}
              </Text>
              <NewKeyButton variant={keys.length === 0 ? 'filled' : 'default'} />
            </>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

export function YourAccess({ api }: { api: PublishedApi }): ReactNode {
  const text = useText(catalogueText);
  return (
    <Section title={text.yourAccess} description={text.access[api.access].hint}>
      {api.access === 'approval' ? (
        <Application api={api} />
      ) : (
        <Stack gap="sm">
          <Text>{text.noNeedToApply}</Text>
          {api.access === 'key' && <NewKeyButton variant="default" />}
        </Stack>
      )}
    </Section>
  );
}
