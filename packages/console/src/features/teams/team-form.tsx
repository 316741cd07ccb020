import { TagsInput, TextInput } from '@mantine/core';
import type { Team } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { closeDialog } from '../../ui/dialog.tsx';
import { AccountsSelect } from '../accounts/accounts-select.tsx';
import { teamText } from './text.ts';

export function TeamForm({ existing }: { existing?: Team }): ReactNode {
  const text = useText(teamText);
  const common = useText(commonText);
  const [form, status] = useApiForm({
    initialValues: {
      name: existing?.name ?? '',
      memberIds: existing?.memberIds ?? [],
      upstreamCidrs: existing?.upstreamCidrs ?? [],
    },
    submit: (body) =>
      existing ? api.updateTeam({ params: { id: existing.id }, body }) : api.createTeam({ body }),
    done: existing ? common.saved : text.created,
    onDone: closeDialog,
  });
  return (
    <ApiForm status={status} submitLabel={existing ? common.save : common.create}>
      <TextInput label={common.name} required data-autofocus {...form.getInputProps('name')} />
      <AccountsSelect
        label={text.members}
        description={existing && text.membersHint}
        known={existing?.members ?? []}
        {...form.getInputProps('memberIds')}
      />
      <TagsInput
        label={text.ranges}
        description={text.rangesHint}
        splitChars={[',', ' ']}
        {...form.getInputProps('upstreamCidrs')}
      />
    </ApiForm>
  );
}
