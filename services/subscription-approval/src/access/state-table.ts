import type { Caller } from '@sluice/contracts/core';
import { ApiError } from '@sluice/service-kit';
import { isOneOf, type Access, type Party } from './permissions.ts';

export interface Transition<Status extends string> {
  by: readonly Party[];
  from: readonly Status[];
}

type Subject = Access & { status: string };

export function mayTake(transition: Transition<string>, caller: Caller, subject: Subject): boolean {
  return isOneOf(transition.by, caller, subject) && transition.from.includes(subject.status);
}

export function assertMayTake(transition: Transition<string>, caller: Caller, subject: Subject): void {
  if (!isOneOf(transition.by, caller, subject)) throw new ApiError('forbidden');
  if (transition.from.includes(subject.status)) return;
  throw new ApiError('invalid_transition', {
    detail: {
      en: `the status is ${subject.status}, and must be ${transition.from.join(' or ')}`,
      zh: `当前状态为 ${subject.status}，须为 ${transition.from.join(' 或 ')}`,
    },
  });
}
