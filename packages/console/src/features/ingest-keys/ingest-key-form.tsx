import { TextInput } from '@mantine/core';
import { publicRoutes, type IngestKey } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { ApiForm } from '../../forms/api-form.tsx';
import { CountInput, toCount } from '../../forms/count-input.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { commonText } from '../../i18n/common-text.ts';
import { currentLanguage, useText } from '../../i18n/language.ts';
import { closeDialog } from '../../ui/dialog.tsx';
import { showSecret } from '../keys/show-secret.tsx';
import { ingestKeyText } from './text.ts';

export function showIngestSecret({ id, secret }: { id: string; secret: string }): void {
  const text = ingestKeyText[currentLanguage()];
  showSecret(secret, [
    { label: text.endpoint, value: location.origin + publicRoutes.sendArticleEvent.path },
    { label: text.keyId, value: id },
  ]);
}

export function IngestKeyForm({ existing }: { existing?: IngestKey }): ReactNode {
  const text = useText(ingestKeyText);
  const common = useText(commonText);
  const [form, status] = useApiForm({
    initialValues: { name: existing?.name ?? '', perMinute: toCount(existing?.perMinute ?? 600) },
    submit({ name, perMinute }) {
      const body = { name, perMinute: Number(perMinute) };
      return existing
        ? api.updateIngestKey({ params: { id: existing.id }, body }).then(closeDialog)
        : api.createIngestKey({ body }).then(showIngestSecret);
    },
    done: existing && common.saved,
  });
  return (
    <ApiForm status={status} submitLabel={existing ? common.save : common.create}>
      <TextInput label={common.name} required data-autofocus {...form.getInputProps('name')} />
      <CountInput label={text.perMinute} required {...form.getInputProps('perMinute')} />
    </ApiForm>
  );
}
