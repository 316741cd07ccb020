import { Button, Group, Stack } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';
import { CopyField } from './copy.tsx';
import { Notice } from './notice.tsx';

/** Shows one dialog, in place of any that is open. */
export function openDialog(title: string, content: ReactNode, size: 'md' | 'lg' | 'xl' = 'md'): void {
  modals.closeAll();
  modals.open({ title, size: { md: '30rem', lg: '38rem', xl: '52rem' }[size], children: content });
}

export function closeDialog(): void {
  modals.closeAll();
}

interface SecretOnceProps {
  warning: string;
  fields: { label: string; value: string }[];
  children?: ReactNode;
}

/** The body of a dialog that shows a secret for the only time. */
export function SecretOnce({ warning, fields, children }: SecretOnceProps): ReactNode {
  const common = useText(commonText);
  return (
    <Stack>
      <Notice tone="waiting">{warning}</Notice>
      {fields.map((field) => (
        <CopyField key={field.label} {...field} />
      ))}
      {children}
      <Group justify="flex-end">
        <Button autoFocus onClick={closeDialog}>
          {common.done}
        </Button>
      </Group>
    </Stack>
  );
}
