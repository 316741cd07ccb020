import type { Position } from './owed-rows.ts';

export interface EntryParts {
  repoId: string;
  /** The entry's JSON. If rows are pushed, it ends in their array, still empty: `[]}`. */
  json: string;
  /** The JSON of a row is ASCII. */
  rows: { period: string; json: string }[];
  newestPeriod: string | null;
}

export interface PackedPage {
  reposJson: string;
  counts: { repos: number; periods: number };
  newestPeriod: string | null;
  /** Where the bytes ran out; undefined if every entry is in. */
  stoppedAt: Position | undefined;
}

/** Fills a JSON array with whole entries. Only one that would not fit in a page of its own is split. */
export function packPage(entries: Iterable<EntryParts>, maxBytes: number): PackedPage {
  const packed: string[] = [];
  let newestPeriod = '';
  let periods = 0;
  let lastRepoId = '';
  let stoppedAt: Position | undefined;
  // Each element is counted with a comma, though the first has none.
  let freeBytes = maxBytes - '[]'.length + 1;

  for (const { repoId, json, rows, newestPeriod: ownNewest } of entries) {
    freeBytes -= Buffer.byteLength(json) + (rows.length > 0 ? 0 : 1);
    const firstLeftOut = rows.findIndex((row) => (freeBytes -= row.json.length + 1) < 0);
    if (freeBytes < 0 && packed.length > 0) {
      stoppedAt = { repoId: lastRepoId, period: null };
      break;
    }
    const taken = firstLeftOut === -1 ? rows : rows.slice(0, firstLeftOut);
    const lastPeriod = taken.at(-1)?.period ?? ownNewest ?? '';
    if (freeBytes < 0 && taken.length === 0) throw new Error(`No page can hold an entry for ${repoId}`);
    packed.push(taken.length > 0 ? `${json.slice(0, -2)}${taken.map((row) => row.json).join()}]}` : json);
    periods += taken.length;
    lastRepoId = repoId;
    if (lastPeriod > newestPeriod) newestPeriod = lastPeriod;
    if (freeBytes < 0) {
      stoppedAt = { repoId, period: lastPeriod };
      break;
    }
  }
  return {
    reposJson: `[${packed.join()}]`,
    counts: { repos: packed.length, periods },
    newestPeriod: newestPeriod || null,
    stoppedAt,
  };
}
