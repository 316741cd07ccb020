import { importLimits, radarRoutes, type ImportResult } from '@sluice/contracts/public';
import { handle, invalidField, newId, type Call, type RouteHandler } from '@sluice/service-kit';
import { parseRepoAddress } from '../catalogue/repo-address.ts';
import type { Dependencies } from '../dependencies.ts';
import { createDateTable } from './date-table.ts';
import { csvLine, jsonRow } from './import-fault.ts';
import { readCsv } from './read-csv.ts';
import { readJson } from './read-json.ts';
import { createRepoTable } from './repo-table.ts';
import { startStaging } from './stage-rows.ts';
import { storeImport } from './store-import.ts';
import { chunksOf, toUtf8 } from './upload-chunks.ts';

type ImportCall = Call<typeof radarRoutes.importHistory>;

export function importRoutes({ database, outbox, calendar, clock }: Dependencies): RouteHandler[] {
  async function importHistory(call: ImportCall): Promise<ImportResult> {
    const isJson = /^[^;]*json/i.test(call.request.headers['content-type'] ?? '');
    const { encoding } = call.query;
    const csvOption = (['repo', 'encoding'] as const).find((name) => call.query[name] !== undefined);
    if (isJson && csvOption) throw invalidField(csvOption, { en: 'is for CSV only', zh: '仅适用于 CSV' });
    const repo = call.query.repo === undefined ? undefined : parseRepoAddress(call.query.repo);
    if (call.query.repo !== undefined && repo === undefined)
      throw invalidField('repo', { en: 'is not owner/name', zh: '不是 owner/name 形式' });
    const chunks = chunksOf(call.request, isJson ? importLimits.jsonBytes : importLimits.csvBytes);
    const namePlace = isJson ? jsonRow : csvLine;
    const today = calendar.dateOf(clock.nowMs());
    const repoTable = createRepoTable(namePlace);
    const dateTable = createDateTable({ calendar, today, dateOrder: call.query.dateOrder, namePlace });

    return database.transaction(async (transaction) => {
      const staging = await startStaging(transaction, repoTable, dateTable, namePlace);
      let ignoredColumns: string[] = [];
      if (isJson) await readJson(chunks, staging, call.language);
      else ignoredColumns = await readCsv(encoding ? toUtf8(chunks, encoding) : chunks, staging, repo);
      const dates = dateTable.settle();
      const sorted = dates.map(({ date }) => date).toSorted();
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
