import { Text, TextInput } from '@mantine/core';
import type { PushSubscription } from '@sluice/contracts/public';
import { History, Pause, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client.ts';
import { toast } from '../../api/use-action.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { confirm } from '../../forms/confirm.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { addDays, startOfDay, useToday } from '../../session/dates.ts';
import { closeDialog, openDialog } from '../../ui/dialog.tsx';
import { RowMenu } from '../../ui/row-menu.tsx';
import { pushText } from './text.ts';

function RecoverForm({ push }: { push: PushSubscription }): ReactNode {
  const text = useText(pushText);
  const [form, status] = useApiForm({
    initialValues: { since: addDays(useToday(), -7) },
    submit: ({ since }) =>
      api.recoverSubscription({ params: { id: push.id }, body: { since: startOfDay(since) ?? since } }),
    onDone({ requeued }) {
      toast(push.kind === 'events' ? text.requeued(requeued) : text.rewound);
      closeDialog();
    },
  });
  return (
    <ApiForm status={status} submitLabel={text.recoverSubmit}>
      <Text>{push.kind === 'events' ? text.recoverEvents : text.recoverRankings}</Text>
      <TextInput type="date" label={text.since} required data-autofocus {...form.getInputProps('since')} />
    </ApiForm>
  );
}

export function PushMenu({ push, isOwn }: { push: PushSubscription; isOwn: boolean }): ReactNode {
  const text = useText(pushText);
  const common = useText(commonText);
  const navigate = useNavigate();
  const { id, name } = push;

  async function remove(): Promise<void> {
    await api.deleteSubscription({ params: { id } });
    // The page must be gone before queries are read again, or its own would answer 404.
    await navigate('/pushes', { flushSync: true });
  }

  return (
    <RowMenu
      name={name}
      size="input-sm"
      actions={[
        isOwn && { label: common.edit, icon: Pencil, run: () => void navigate(`/pushes/${id}/edit`) },
        isOwn &&
          push.mode !== 'snapshot' && {
            label: text.recover,
            icon: History,
            run: () => openDialog(text.recover, <RecoverForm push={push} />),
          },
        push.enabled && {
          label: text.disable.label,
          icon: Pause,
          run: () =>
            confirm({
              question: text.disable,
              name,
              run: () => api.updateSubscription({ params: { id }, body: { enabled: false } }),
            }),
        },
        {
          label: text.delete.label,
          icon: Trash2,
          danger: true,
          run: () => confirm({ question: text.delete, name, run: remove }),
        },
      ]}
    />
  );
}
