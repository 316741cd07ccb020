import type { AccessStatus, AccessSubscription } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { useFormat } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { Meter, Muted } from '../../ui/cells.tsx';
import { Status, type Tone } from '../../ui/tag.tsx';
import { Quota } from '../requests/terms.tsx';
import { subscriptionText } from './text.ts';

const tones: Record<AccessStatus, Tone> = {
  pending: 'info',
  active: 'good',
  expired: 'waiting',
  unsubscribed: 'neutral',
  frozen: 'special',
};

export function SubscriptionStatus({ status }: { status: AccessStatus }): ReactNode {
  return <Status tone={tones[status]}>{useText(subscriptionText).statuses[status]}</Status>;
}

export function UseToday({ of }: { of: AccessSubscription }): ReactNode {
  const text = useText(subscriptionText);
  const format = useFormat();
  const { status, usedToday, remainingToday, dailyQuota } = of;
  if (usedToday === null || (status !== 'active' && status !== 'frozen')) {
    return (
      <Muted>
        <Quota quota={dailyQuota} />
      </Muted>
    );
  }
  const left = remainingToday === null ? undefined : text.left(format.number(remainingToday));
  return <Meter label={text.today} used={usedToday} limit={dailyQuota} below={left} />;
}
