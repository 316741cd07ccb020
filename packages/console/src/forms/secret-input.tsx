import { PasswordInput, type PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { commonText } from '../i18n/common-text.ts';
import { useText } from '../i18n/language.ts';

/** Mantine's, which by itself does not tell a screen reader that it was refused, and names its toggle in English. */
export function SecretInput(props: PasswordInputProps): ReactNode {
  const toggle = { 'aria-label': useText(commonText).show };
  return (
    <PasswordInput aria-invalid={Boolean(props.error)} visibilityToggleButtonProps={toggle} {...props} />
  );
}
