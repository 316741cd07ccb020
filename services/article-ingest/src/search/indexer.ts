import type { Database, Sql } from '@sluice/database';
import { createWorker, type Clock, type Logger, type Worker } from '@sluice/service-kit';
import { forEachBit, segmentSize, sliceBytes, sliceCountFor } from './signature.ts';

const pollMs = 2000;
const rowsPerRead = 256;

// Positions are given out under the writers' lock, so none below a visible one can still appear.
const selectFullSegment = `
  SELECT segment FROM (SELECT coalesce(max(segment) + 1, 0) AS segment FROM search_segments) AS next
  WHERE (SELECT max(search_position) FROM articles) >= (segment + 1)::bigint * ${segmentSize}`;

const inRange = 'FROM articles WHERE search_position >= $1 AND search_position < $2';

const insertSegment = `
  WITH added AS (
    INSERT INTO search_segments SELECT $1::integer, $2::integer, coalesce(max(discovered_at), 'epoch') FROM articles
    WHERE search_position >= $1::bigint * ${segmentSize} AND search_position < ($1 + 1)::bigint * ${segmentSize}
  )
  INSERT INTO search_slices
  SELECT $1, slice, ('x' || encode(substr($3::bytea, slice * ${sliceBytes} + 1, ${sliceBytes}), 'hex'))::varbit
  FROM generate_series(0, $2 - 1) AS slice`;

async function indexSegment(sql: Sql, segment: number): Promise<void> {
  const first = segment * segmentSize;
  const [mean] = await sql.query<{ length: number | null }>(
    `SELECT avg(length(search_text))::float8 AS length ${inRange}`,
    [first, first + segmentSize],
  );
  const sliceCount = sliceCountFor(mean?.length ?? 1);
  const slices = Buffer.alloc(sliceCount * sliceBytes);
  const filters = new Uint8Array(sliceCount * (rowsPerRead / 8));
  for (let from = 0; from < segmentSize; from += rowsPerRead) {
    const rows = await sql.query<{ offset: number; text: string }>(
      `SELECT search_position - $1 AS offset, search_text AS text ${inRange}`,
      [first + from, first + from + rowsPerRead],
    );
    // Eight articles share a run of bytes that fits the processor's cache; they are turned sideways afterwards.
    filters.fill(0);
    for (const { offset, text } of rows) {
      const [start, mask] = [(offset >> 3) * sliceCount, 0x80 >> (offset & 7)];
      forEachBit(text, (bit) => {
        const at = start + (bit & (sliceCount - 1));
        filters[at] = (filters[at] ?? 0) | mask;
      });
    }
    for (let slice = 0; slice < sliceCount; slice += 1) {
      for (let byte = 0; byte < rowsPerRead / 8; byte += 1) {
        slices[slice * sliceBytes + from / 8 + byte] = filters[byte * sliceCount + slice] ?? 0;
      }
    }
  }
  await sql.query(insertSegment, [segment, sliceCount, slices]);
}

/** Indexes each segment once it is full. A search reads newer articles directly, so none is missed meanwhile. */
export function createIndexer(database: Database, clock: Clock, logger: Logger): Worker {
  async function indexNext(sql: Sql): Promise<number> {
    const [full] = await sql.query<{ segment: number }>(selectFullSegment);
    if (!full) return pollMs;
    await indexSegment(sql, full.segment);
    return 0;
  }

  return createWorker({
    name: 'article search index',
    clock,
    logger,
    run: async () => (await database.tryWithLock('search-index', indexNext)) ?? pollMs,
  });
}
