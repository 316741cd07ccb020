import { Text, TextInput } from '@mantine/core';
import type { AccessAction, AccessSubscription } from '@sluice/contracts/public';
import { Ban, Gauge, RefreshCw, Snowflake, Sun, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { confirm } from '../../forms/confirm.tsx';
import { fromCount, toCount } from '../../forms/count-input.tsx';
import { useEditForm } from '../../forms/use-edit-form.tsx';
import { commonText } from '../../i18n/common-text.ts';
import { useFormat } from '../../i18n/format.ts';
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
  const { zoneHint, quota, validity, permanent } = useText(requestText);
  const common = useText(commonText);
  const format = useFormat();
  const { timeZone } = useSignedIn();
  const today = useToday();
  const params = { id: subscription.id };
  const [form, status] = useEditForm({
    existing: subscription,
    valuesOf: ({ dailyQuota }) => ({ endDate: addDays(today, 90), dailyQuota: toCount(dailyQuota) }),
    bodyOf: ({ dailyQuota }) => ({ dailyQuota: fromCount(dailyQuota) }),
    update: ({ version, ...edited }, { dailyQuota }, { endDate }) =>
      action === 'renew'
        ? api.renewAccessSubscription({ params, body: { endDate, ...edited } })
        : api.updateAccessSubscription({ params, body: { version, dailyQuota, ...edited } }),
    read: () => api.getAccessSubscription({ params }),
    describe: (stored) => ({
      status: { label: common.status, value: text.statuses[stored.status] },
      validity: {
        label: validity,
        value: stored.permanent ? permanent : format.dateRange(stored.startDate, stored.endDate),
      },
      dailyQuota: {
        label: quota,
        value: stored.dailyQuota === null ? common.unlimited : format.number(stored.dailyQuota),
      },
    }),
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
