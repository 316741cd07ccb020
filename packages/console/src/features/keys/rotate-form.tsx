import { NativeSelect, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ApiForm } from '../../forms/api-form.tsx';
import { useApiForm } from '../../forms/use-api-form.ts';
import { useText } from '../../i18n/language.ts';
import { toOptions } from '../../ui/filters.tsx';
import { keyText } from './text.ts';

interface RotateFormProps {
  name: string;
  rotate: (body: { overlapSeconds: number }) => Promise<void>;
}

export function RotateForm({ name, rotate }: RotateFormProps): ReactNode {
  const text = useText(keyText);
  const [form, status] = useApiForm({
    initialValues: { overlapSeconds: '0' },
    submit: ({ overlapSeconds }) => rotate({ overlapSeconds: Number(overlapSeconds) }),
  });
  return (
    <ApiForm status={status} submitLabel={text.rotate} danger>
      <Text>{text.rotateBody(name)}</Text>
      <NativeSelect
        label={text.overlap}
        data={toOptions(text.overlaps)}
        {...form.getInputProps('overlapSeconds')}
      />
    </ApiForm>
  );
}
