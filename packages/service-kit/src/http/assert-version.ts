import { ApiError } from './api-error.ts';

/** Refuses an edit that was made from another version. Call it while the row is locked, before any other check of the edit. */
export function assertVersion(sent: number | undefined, current: number): void {
  if (sent === undefined || sent === current) return;
  throw new ApiError('stale_version', {
    detail: {
      en: `version: the edit was made from ${sent}, and the current one is ${current}`,
      zh: `version: 本次修改基于版本 ${sent}，当前版本为 ${current}`,
    },
  });
}
