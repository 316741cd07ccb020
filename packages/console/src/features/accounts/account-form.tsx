import { NativeSelect, TextInput } from '@mantine/core';
import type { Account } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { SecretInput } from '../../forms/secret-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { useSession } from '../../session/session.ts';
import { closeDialog } from '../../ui/dialog.tsx';
import { toOptions } from '../../ui/filters.tsx';
import { accountText } from '../account/text.ts';
import { accountsText } from './text.ts';

export function AccountForm({ existing }: { existing?: Account }): ReactNode {
  const text = useText(accountsText);
  const own = useText(accountText);
  const common = useText(commonText);
  const hasOidc = Boolean(useSession().data?.methods.oidc);
  const [form, status] = useApiForm({
    initialValues: {
      name: existing?.name ?? '',
      email: existing?.email ?? '',
      role: existing?.role ?? 'user',
      password: '',
      oidcSubject: existing?.oidcSubject ?? '',
    },
    validate: ({ password }) => ({ password: password !== '' && password.length < 8 && own.passwordRule }),
    submit({ password, oidcSubject, ...values }) {
      const body = { ...values, password: password || undefined };
      return existing
        ? api.updateAccount({
            params: { id: existing.id },
            body: {
              ...body,
              ...(oidcSubject !== (existing.oidcSubject ?? '') && { oidcSubject: oidcSubject || null }),
            },
          })
        : api.createAccount({ body: { ...body, oidcSubject: oidcSubject || undefined } });
    },
    blame: { email_taken: 'email', identity_taken: 'oidcSubject', last_admin: 'role' },
    done: existing ? common.saved : text.created,
    onDone: closeDialog,
  });
  return (
    <ApiForm status={status} submitLabel={existing ? common.save : common.create}>
      <TextInput label={common.name} required data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label={common.email}
        type="email"
        autoComplete="off"
        required
        {...form.getInputProps('email')}
      />
      <NativeSelect label={own.role} data={toOptions(own.roles)} {...form.getInputProps('role')} />
      <SecretInput
        label={common.password}
        description={existing ? text.newPasswordHint : text.passwordHint}
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
      {hasOidc && (
        <TextInput
          label={text.oidcSubject}
          description={text.oidcHint}
          {...form.getInputProps('oidcSubject')}
        />
      )}
    </ApiForm>
  );
}
