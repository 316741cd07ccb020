import type { ApiAccess } from '@sluice/contracts/public';
import { Globe, KeyRound, ShieldCheck, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { Tag, type Tone } from '../../ui/tag.tsx';
import { catalogueText } from './text.ts';

export const accessLooks: Record<ApiAccess, { icon: LucideIcon; tone: Tone }> = {
  open: { icon: Globe, tone: 'good' },
  key: { icon: KeyRound, tone: 'info' },
  approval: { icon: ShieldCheck, tone: 'special' },
};

export function AccessTag({ access }: { access: ApiAccess }): ReactNode {
  return <Tag tone={accessLooks[access].tone}>{useText(catalogueText).access[access].label}</Tag>;
}
