import type { IncomingMessage } from 'node:http';
import {
  importBodySchema,
  importLimits,
  radarRoutes,
  type ImportResult,
  type ImportRow,
} from '@sluice/contracts/public';
import {
  assertStorable,
  handle,
  invalidField,
  newId,
  parseInput,
  parseJson,
  payloadTooLarge,
  readBody,
  type Call,
  type RouteHandler,
} from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import { createDateTable } from './date-table.ts';
import { csvLine, jsonRow } from './import-fault.ts';
import { readCsv, type RowSink } from './read-csv.ts';
import { createRepoTable } from './repo-table.ts';
import { startStaging } from './stage-rows.ts';
import { storeImport } from './store-import.ts';

type ImportCall = Call<typeof radarRoutes.importHistory>;

/** An upload holds a database connection, so one that has stalled is cut. */
const stallMs = 600_000;

/** Leaves the request open when reading stops early, so that the error can still be answered. */
async function* chunksOf(request: IncomingMessage): AsyncGenerator<Buffer> {
  if (Number(request.headers['content-length']) > importLimits.csvBytes)
    throw payloadTooLarge(importLimits.csvBytes);
  const chunks: AsyncIterable<Buffer> = request.setTimeout(stallMs).iterator({ destroyOnReturn: false });
  let bytes = 0;
  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > importLimits.csvBytes) break;
      yield chunk;
    }
  } catch {
    throw invalidField('body', { en: 'the upload broke off', zh: '上传中断' });
  }
  if (bytes > importLimits.csvBytes) throw payloadTooLarge(importLimits.csvBytes);
}

async function readJsonRows({ request, language }: ImportCall): Promise<ImportRow[]> {
  const sent = parseJson(await readBody(request, importLimits.jsonBytes));
  const { rows } = parseInput(importBodySchema, sent, language);
  rows.forEach(({ categoryCode }, index) => assertStorable(categoryCode, ['rows', index, 'categoryCode']));
  return rows;
}

async function addAll(rows: ImportRow[], sink: RowSink): Promise<string[]> {
  for (const [index, row] of rows.entries()) {
    const full = sink.add(row, index);
    if (full) await full;
  }
  return [];
}

export function importRoutes({ database, outbox, calendar, clock }: Dependencies): RouteHandler[] {
  async function importHistory(call: ImportCall): Promise<ImportResult> {
    const isJson = /^[^;]*json/i.test(call.request.headers['content-type'] ?? '');
    const jsonRows = isJson ? await readJsonRows(call) : undefined;
    const namePlace = isJson ? jsonRow : csvLine;
    const today = calendar.dateOf(clock.nowMs());
    const repoTable = createRepoTable(namePlace);
    const dateTable = createDateTable({ calendar, today, dateOrder: call.query.dateOrder, namePlace });

    return database.transaction(async (transaction) => {
      const staging = await startStaging(transaction, repoTable, dateTable, namePlace);
      const ignoredColumns = await (jsonRows
        ? addAll(jsonRows, staging)
        : readCsv(chunksOf(call.request), staging));
      const dates = dateTable.settle();
      const sorted = dates.toSorted();
      const [firstDate, lastDate] = [sorted.at(0), sorted.at(-1)];
      if (!firstDate || !lastDate)
        throw invalidField('body', { en: 'has no rows below its header', zh: '表头之下没有数据行' });
      const rows = await staging.finish(dates, today);
      const created = await storeImport(transaction, repoTable.repos, clock.now(), namePlace);
      const id = newId('imp');
      const summary = { rows, repos: repoTable.repos.length, ...created, firstDate, lastDate };
      await outbox.audit(transaction, call, 'history.imported', id, summary);
      return { ok: true, id, ...summary, ignoredColumns };
    });
  }

  return [handle(radarRoutes.importHistory, importHistory)];
}
