/** For each second that had requests, oldest first: when its last one came, and how many it had. */
export type RecentUse = [lastMs: number, count: number][];

export interface MinuteWindow {
  /** Counts a request and gives 0, or counts nothing and gives the milliseconds until one would pass. */
  spend(): number;
  use: RecentUse;
}

const windowMs = 60_000;

/** A rolling minute. A request may be remembered up to a second too long, so the limit is never exceeded. */
export function openMinuteWindow(stored: RecentUse, perMinute: number, nowMs: number): MinuteWindow {
  const use = stored.filter(([lastMs]) => lastMs > nowMs - windowMs);
  let used = use.reduce((sum, [, count]) => sum + count, 0);

  function waitMs(): number {
    let left = used;
    for (const [lastMs, count] of use) {
      left -= count;
      if (left < perMinute) return lastMs + windowMs - nowMs;
    }
    return windowMs;
  }

  return {
    use,
    spend() {
      if (used >= perMinute) return waitMs();
      used += 1;
      const newest = use.at(-1);
      // Another replica's clock may be ahead of this one.
      if (newest && Math.floor(newest[0] / 1000) >= Math.floor(nowMs / 1000)) {
        use[use.length - 1] = [Math.max(newest[0], nowMs), newest[1] + 1];
      } else {
        use.push([nowMs, 1]);
      }
      return 0;
    },
  };
}
