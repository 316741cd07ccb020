import type { PushSubscription } from '@sluice/contracts/public';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { Status, Tags, type Tone } from '../../ui/tag.tsx';
import { editorText } from './editor-text.ts';
import { pushText } from './text.ts';

type PushState = keyof typeof pushText.en.states;

const tones: Record<PushState, Tone> = {
  healthy: 'good',
  failing: 'waiting',
  tripped: 'bad',
  disabled: 'neutral',
  paused: 'neutral',
};

export function stateOf({
  paused,
  enabled,
  disabledReason,
  consecutiveFailures,
}: PushSubscription): PushState {
  if (paused) return 'paused';
  if (!enabled) return disabledReason ? 'tripped' : 'disabled';
  return consecutiveFailures > 0 ? 'failing' : 'healthy';
}

export function PushStatus({ of }: { of: PushSubscription }): ReactNode {
  return <Status tone={tones[stateOf(of)]}>{useText(pushText).states[stateOf(of)]}</Status>;
}

export function Receives({ of }: { of: PushSubscription }): ReactNode {
  const { scopeNames } = useText(editorText);
  return <Tags values={[...of.eventTypes, ...of.scopes.map((scope) => scopeNames[scope])]} />;
}
