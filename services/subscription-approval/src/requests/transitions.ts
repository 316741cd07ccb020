import type { AccessRequestAction, AccessRequestStatus } from '@sluice/contracts/public';
import type { Transition } from '../access/state-table.ts';

export const requestTransitions: Record<
  AccessRequestAction,
  Transition<AccessRequestStatus> & { to: AccessRequestStatus }
> = {
  approve: { by: ['owner'], from: ['process'], to: 'pass' },
  reject: { by: ['owner'], from: ['process'], to: 'reject' },
  terminate: { by: ['owner'], from: ['process', 'pass'], to: 'stop' },
  withdraw: { by: ['holder'], from: ['process'], to: 'revoke' },
};
