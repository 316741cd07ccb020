import { addDays } from '@sluice/calendar';
import type { ApplicationRefusal } from '@sluice/contracts/public';
import type { AccessSubscription } from '../generated/client.ts';
import { fromStoredDate } from '../stored-date.ts';

const renewalWindowDays = 7;

type Live = Pick<AccessSubscription, 'status' | 'permanent' | 'endDate'>;

/** Where a key stands with an API. */
export interface Standing {
  access: string;
  keyLive: boolean;
  hasOpenRequest: boolean;
  live: Live | undefined;
}

export const windowOpensOn = (live: Live): string =>
  addDays(fromStoredDate(live.endDate), -renewalWindowDays);

/** An extension that started later would grant the days between as well. */
export const latestStartAfter = (live: Live): string => addDays(fromStoredDate(live.endDate), 1);

/** Why the key cannot apply today, if it cannot. */
export function refusalToApply(standing: Standing, today: string): ApplicationRefusal | null {
  const { live } = standing;
  if (standing.access !== 'approval') return 'approval_not_required';
  if (!standing.keyLive) return 'key_not_live';
  if (standing.hasOpenRequest) return 'request_pending';
  if (!live) return null;
  if (live.status === 'frozen') return 'subscription_frozen';
  if (live.permanent) return 'already_permanent';
  return today < windowOpensOn(live) ? 'renewal_window_not_open' : null;
}
