import type { KeyWithSecret } from '@sluice/contracts/public';
import { currentLanguage } from '../../i18n/language.ts';
import { openDialog, SecretOnce } from '../../ui/dialog.tsx';
import { keyText } from './text.ts';

// In memory only, for the try-it panel: a reload or a sign-out forgets it.
let fresh: KeyWithSecret | undefined;

/** The secret of the account's key that was last made or rotated in this tab. */
export function freshSecretOf(accountId: string): string | undefined {
  return fresh?.accountId === accountId ? fresh.secret : undefined;
}

export function showFreshKey(key: KeyWithSecret): void {
  const text = keyText[currentLanguage()];
  fresh = key;
  openDialog(
    text.secretTitle,
    <SecretOnce warning={text.once} fields={[{ label: text.secret, value: key.secret }]} />,
    'lg',
  );
}
