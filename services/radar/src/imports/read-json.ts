import { checkInput, type Language } from '@sluice/contracts/core';
import { importBodySchema, importLimits, importRowSchema, type ImportRow } from '@sluice/contracts/public';
import { ApiError, assertStorable, invalidField, parseInput } from '@sluice/service-kit';
import { JSONParser } from '@streamparser/json';
import { z } from 'zod';
import type { RowSink } from './read-csv.ts';
import { inSlices } from './upload-chunks.ts';

const compiledRowSchema = z.compile(importRowSchema, { strict: true });

/** The body once its rows have been taken out. */
const emptiedBodySchema = importBodySchema.extend({ rows: z.array(z.never()) });

function rowOf(sent: unknown, index: number, language: Language): ImportRow {
  if (index >= importLimits.jsonRows) {
    throw invalidField('rows', {
      en: `one import takes ${importLimits.jsonRows} rows of JSON at most; send more as CSV`,
      zh: `每次最多导入 ${importLimits.jsonRows} 行 JSON，更多请使用 CSV`,
    });
  }
  const row = checkInput(compiledRowSchema, sent, language, 'row');
  if (!row.ok) throw new ApiError('invalid_body', { detail: `rows[${index}], ${row.faults}` });
  assertStorable(row.data.categoryCode, ['rows', index, 'categoryCode']);
  return row.data;
}

function notJsonAt(index: number): ApiError {
  return invalidField(`rows[${index}]`, {
    en: 'the body is not UTF-8 JSON here, or breaks off',
    zh: '请求体在此处不是合法的 UTF-8 JSON，或不完整',
  });
}

/** Reads `{"rows": […]}` a row at a time, so that neither the body nor its rows are ever held whole. */
export async function readJson(
  chunks: AsyncIterable<Buffer>,
  sink: RowSink,
  language: Language,
): Promise<void> {
  const parser = new JSONParser({ paths: ['$', '$.rows.*'] });
  const sentRows: unknown[] = [];
  let body: unknown;
  let count = 0;
  let bytesSinceRow = 0;
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) body = value;
    else if (Array.isArray(parent)) sentRows.push(parent.pop());
  };

  for await (const slice of inSlices(chunks)) {
    let isJson = true;
    try {
      parser.write(slice);
    } catch {
      isJson = false;
    }
    bytesSinceRow = sentRows.length > 0 ? 0 : bytesSinceRow + slice.length;
    for (const sent of sentRows.splice(0)) {
      const full = sink.add(rowOf(sent, count, language), count);
      count += 1;
      if (full) await full;
    }
    if (!isJson) throw notJsonAt(count);
    if (bytesSinceRow > importLimits.jsonRowBytes) {
      throw invalidField(`rows[${count}]`, {
        en: `no row ends within ${importLimits.jsonRowBytes} bytes; the body must be {"rows": [{…}, …]}`,
        zh: `${importLimits.jsonRowBytes} 字节内没有完整的一行；请求体应为 {"rows": [{…}, …]}`,
      });
    }
  }
  if (body === undefined) throw notJsonAt(count);
  parseInput(emptiedBodySchema, body, language);
  if (count === 0) throw invalidField('rows', { en: 'must not be empty', zh: '不能为空' });
}
