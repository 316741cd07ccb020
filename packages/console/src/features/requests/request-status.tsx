import type { AccessRequestStatus } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { Status, type Tone } from '../../ui/tag.tsx';
import { requestText } from './text.ts';

const tones: Record<AccessRequestStatus, Tone> = {
  process: 'waiting',
  pass: 'good',
  reject: 'bad',
  stop: 'bad',
  revoke: 'neutral',
};

export function RequestStatus({ status }: { status: AccessRequestStatus }): ReactNode {
  return <Status tone={tones[status]}>{useText(requestText).statuses[status]}</Status>;
}
