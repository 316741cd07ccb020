import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { SecretInput } from '../../forms/secret-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { useSignedIn } from '../../session/session.ts';
import { navigationText } from '../../shell/text.ts';
import { Mono } from '../../ui/cells.tsx';
import { Facts } from '../../ui/facts.tsx';
import { Page } from '../../ui/page.tsx';
import { Section } from '../../ui/section.tsx';
import { Split } from '../../ui/split.tsx';
import { Tags } from '../../ui/tag.tsx';
import { accountText } from './text.ts';

function ChangePassword(): ReactNode {
  const text = useText(accountText);
  const [form, status] = useApiForm({
    initialValues: { currentPassword: '', newPassword: '', again: '' },
    validate: ({ newPassword, again }) => ({
      newPassword: newPassword.length < 8 && text.passwordRule,
      again: again !== newPassword && text.differs,
    }),
    submit: ({ currentPassword, newPassword }) =>
      api.changePassword({ body: { currentPassword, newPassword } }),
    done: text.changed,
    onDone: (): void => form.reset(),
  });
  return (
    <Section title={text.changePassword} description={text.changeHint}>
      <ApiForm status={status} submitLabel={text.changePassword} onCancel={null}>
        <SecretInput
          label={text.current}
          required
          autoComplete="current-password"
          {...form.getInputProps('currentPassword')}
        />
        <SecretInput
          label={text.next}
          required
          autoComplete="new-password"
          {...form.getInputProps('newPassword')}
        />
        <SecretInput
          label={text.again}
          required
          autoComplete="new-password"
          {...form.getInputProps('again')}
        />
      </ApiForm>
    </Section>
  );
}

export default function AccountPage(): ReactNode {
  const text = useText(accountText);
  const common = useText(commonText);
  const { account, scopes, timeZone } = useSignedIn();
  return (
    <Page title={useText(navigationText).account}>
      <Split side={account.hasPassword && <ChangePassword />}>
        <Section title={text.profile}>
          <Facts
            facts={[
              { label: common.name, value: account.name },
              { label: common.email, value: account.email },
              { label: text.role, value: text.roles[account.role] },
              { label: text.timeZone, value: timeZone },
              { label: common.id, value: <Mono>{account.id}</Mono>, wide: true },
              { label: text.scopes, value: <Tags values={scopes} />, wide: true },
            ]}
          />
        </Section>
      </Split>
    </Page>
  );
}
