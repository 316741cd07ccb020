import type { RankingPush } from '@sluice/contracts/public';

export const maxReposPerBody = 1000;
/** What is left of a body's 2,000,000 bytes after the longest envelope. */
export const maxReposBytes = 2_000_000 - 1000;

// A body is its head, which is particular to the subscription, and then its tail, which many can share.

export function headOf(envelope: Omit<RankingPush, 'repos'>): string {
  return `${JSON.stringify(envelope).slice(0, -1)},"repos":`;
}

export function tailOf(reposJson: string): Buffer {
  return Buffer.from(`${reposJson}}`);
}
