import { NativeSelect, TextInput } from '@mantine/core';
import { projectTypeSchema } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { useText } from '../../i18n/language.ts';
import { useSignedIn } from '../../session/session.ts';
import { toOptions } from '../../ui/filters.tsx';
import { repoText } from './text.ts';

export function RegisterForm(): ReactNode {
  const text = useText(repoText);
  const common = useText(commonText);
  const { scopes } = useSignedIn();
  const navigate = useNavigate();
  const [form, status] = useApiForm({
    initialValues: { url: '', type: '' },
    async submit({ url, ...values }) {
      const type = projectTypeSchema.safeParse(values.type).data;
      return (await (type ? api.createProject({ body: { url, type } }) : api.registerRepo({ body: { url } })))
        .repo.id;
    },
    blame: { invalid_url: 'url' },
    done: text.registered,
    onDone: (id) => navigate(`/repos/${id}`),
  });
  return (
    <ApiForm status={status} submitLabel={common.add}>
      <TextInput
        label={text.address}
        description={text.addressHint}
        required
        data-autofocus
        {...form.getInputProps('url')}
      />
      {scopes.includes('projects:write') && (
        <NativeSelect
          label={text.asProject}
          data={toOptions({ '': text.notAsProject, ...text.types })}
          {...form.getInputProps('type')}
        />
      )}
    </ApiForm>
  );
}
