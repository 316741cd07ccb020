import type { Language } from '@sluice/contracts/core';
import type { statisticsSchema } from '@sluice/contracts/public';
import { stringify } from 'csv-stringify/sync';
import type { z } from 'zod';

const headers: Record<Language, string[]> = {
  en: [
    'api',
    'environment',
    'date',
    'calls',
    'successes',
    'failures',
    'successRate',
    'bytes',
    'averageLatencyMs',
  ],
  zh: ['接口', '环境', '日期', '调用量', '成功量', '失败量', '成功率', '流量（字节）', '平均耗时（毫秒）'],
};

const allEnvironments: Record<Language, string> = { en: '(all)', zh: '（全部）' };

/**
 * Excel reads UTF-8 only after a byte-order mark. Text is quoted, and the API's name comes first, so that
 * where Excel splits at semicolons it cannot cut a formula out of the name.
 */
export function toStatisticsCsv(
  { days }: z.infer<typeof statisticsSchema>,
  apiName: string,
  environment: string | undefined,
  language: Language,
): string {
  const rows = days.map((day) => [
    apiName,
    environment ?? allEnvironments[language],
    day.date,
    day.calls,
    day.successes,
    day.failures,
    day.successRate,
    day.bytes,
    day.averageLatencyMs,
  ]);
  return stringify([headers[language], ...rows], {
    bom: true,
    escape_formulas: true,
    quoted_match: /[^\w.-]/,
    record_delimiter: 'windows',
  });
}
