/** A task works through chunks of about this size, so its memory is flat and a retry goes on where it stopped. */
export const chunkLimits = { repos: 2000, rows: 50_000 };

export interface ChunkResult {
  /** Units of the task's `total`. */
  done: number;
  publishedRows: number;
}

/** The work of one ranking task. */
export interface ChunkedWork {
  total: number;
  /** To be called inside a transaction. Undefined when nothing is left. */
  next(): Promise<ChunkResult | undefined>;
}

/** The leading items that make one chunk: at least one, and no repository twice. */
export function takeChunk<Item extends { repoNo: number; rows: number }>(items: Item[]): Item[] {
  const repos = new Set<number>();
  let rows = 0;
  const end = items.findIndex((item) => {
    if (rows >= chunkLimits.rows || repos.has(item.repoNo)) return true;
    repos.add(item.repoNo);
    rows += item.rows;
    return false;
  });
  return end === -1 ? items : items.slice(0, end);
}
