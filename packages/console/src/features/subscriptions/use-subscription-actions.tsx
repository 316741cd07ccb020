import { Text, TextInput } from '@mantine/core';
import type { AccessAction, AccessSubscription } from '@sluice/contracts/public';
import { Ban, Gauge, RefreshCw, Snowflake, Sun, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { confirm } from '../../forms/confirm.tsx';
import { fromCount, toCount } from '../../forms/count-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { useText } from '../../i18n/language.ts';
import { addDays, useToday } from '../../session/dates.ts';
import { useSignedIn } from '../../session/session.ts';
import { closeDialog, openDialog } from '../../ui/dialog.tsx';
import type { RowAction } from '../../ui/row-menu.tsx';
import { QuotaInput } from '../requests/terms.tsx';
import { requestText } from '../requests/text.ts';
import { subscriptionText } from './text.ts';

const icons: Record<AccessAction, LucideIcon> = {
  freeze: Snowflake,
  unfreeze: Sun,
  renew: RefreshCw,
  update: Gauge,
  unsubscribe: Ban,
};

function holderOf({ applicant, key }: AccessSubscription): string {
  return `${applicant.name} (${key.name})`;
}

function TermsForm({
  subscription,
  action,
}: {
  subscription: AccessSubscription;
  action: 'renew' | 'update';
}): ReactNode {
  const text = useText(subscriptionText);
  const { zoneHint } = useText(requestText);
  const { timeZone } = useSignedIn();
  const today = useToday();
  const params = { id: subscription.id };
  const [form, status] = useApiForm({
    initialValues: { endDate: addDays(today, 90), dailyQuota: toCount(subscription.dailyQuota) },
    submit({ endDate, ...values }) {
      const dailyQuota = fromCount(values.dailyQuota);
      return action === 'renew'
        ? api.renewAccessSubscription({ params, body: { endDate, dailyQuota } })
        : api.updateAccessSubscription({ params, body: { dailyQuota } });
    },
    done: text[action].done,
    onDone: closeDialog,
  });
  return (
    <ApiForm status={status} submitLabel={text[action].label}>
      <Text>{text[action].body(holderOf(subscription))}</Text>
      {action === 'renew' && (
        <TextInput
          type="date"
          label={text.newEnd}
          description={zoneHint(timeZone)}
          min={today}
          required
          data-autofocus
          {...form.getInputProps('endDate')}
        />
      )}
      <QuotaInput keyPerDay={subscription.key.perDay} data-autofocus {...form.getInputProps('dailyQuota')} />
    </ApiForm>
  );
}

/** What the server says the reader may do to a subscription now. */
export function useSubscriptionActions(): (subscription: AccessSubscription) => RowAction[] {
  const text = useText(subscriptionText);

  function start(subscription: AccessSubscription, action: AccessAction): void {
    if (action === 'renew' || action === 'update') {
      return openDialog(text[action].title, <TermsForm subscription={subscription} action={action} />);
    }
    confirm({
      question: text[action],
      name: holderOf(subscription),
      danger: action !== 'unfreeze',
      run: () => api[`${action}AccessSubscription`]({ params: { id: subscription.id } }),
    });
  }

  return (subscription) =>
    subscription.actions
      .toSorted((left, right) => Number(left === 'unsubscribe') - Number(right === 'unsubscribe'))
      .map((action) => ({
        label: text[action].label,
        icon: icons[action],
        danger: action === 'unsubscribe',
        run: () => start(subscription, action),
      }));
}
