import type { Bilingual } from '@sluice/contracts/core';
import {
  categoryCodeSchema,
  importLimits,
  projectTypeSchema,
  type ImportRow,
  type ProjectType,
} from '@sluice/contracts/public';
import type { Column, Header } from './csv-header.ts';
import { csvLine, faultAt, quote } from './import-fault.ts';
import { parseCount } from './parse-count.ts';

const unmeasured = /^(?:|-|–|—|n\/?a|#n\/a|null|none|nan|\\n)$/i;
const types = new Map<string, ProjectType>(projectTypeSchema.options.map((type) => [type, type]));

/** Turns the cells of a line into a row. `repo` and `date` stay as they were typed. */
export function createRowReader(
  header: Header,
  decimalMark: '.' | ',',
): (cells: string[], line: number) => ImportRow {
  let cells: string[] = [];
  let line = 0;

  function refuse(column: string, cause: Bilingual): never {
    throw faultAt(csvLine(line), column, cause);
  }

  function textOf(column: Column): string {
    const position = header.positions[column];
    const text = position === undefined ? '' : (cells[position]?.trim() ?? '');
    // Spreadsheets keep a cell as text with a leading apostrophe, or as the formula ="…".
    return text.startsWith("'") || text.startsWith('=') ? text.replace(/^'|^="(.*)"$/, '$1') : text;
  }

  function countOf(column: Column): number | null {
    const text = textOf(column);
    if (text === '') return null;
    const count = parseCount(text, decimalMark);
    if (count !== undefined && count <= importLimits.count) return count;
    if (unmeasured.test(text)) return null;
    return refuse(column, {
      en: `${quote(text)} is not plainly a whole number from 0 to ${importLimits.count}; write it in digits alone`,
      zh: `${quote(text)} 无法确定为 0 至 ${importLimits.count} 的整数，请只用数字书写`,
    });
  }

  function typeOf(text: string): ProjectType | null {
    const type = types.get(text) ?? types.get(text.normalize('NFKC').toLowerCase());
    if (type || unmeasured.test(text)) return type ?? null;
    const choices = projectTypeSchema.options.join(', ');
    return refuse('type', {
      en: `${quote(text)} is not one of ${choices}`,
      zh: `${quote(text)} 不是 ${choices} 之一`,
    });
  }

  function categoryOf(text: string): string | null {
    if (unmeasured.test(text)) return null;
    if (/[\uFFFD\p{Cc}\p{Cs}]/u.test(text)) {
      refuse('categoryCode', {
        en: 'holds bytes that are not text; save the file as CSV UTF-8',
        zh: '含有无法识别的字符，请将文件另存为 CSV UTF-8',
      });
    }
    if (text.includes(',')) refuse('categoryCode', { en: 'must not hold a comma', zh: '不能包含逗号' });
    const { maxLength } = categoryCodeSchema;
    if (text.length > (maxLength ?? Infinity))
      refuse('categoryCode', {
        en: `is longer than ${maxLength} characters`,
        zh: `超过 ${maxLength} 个字符`,
      });
    return text;
  }

  return (given, givenLine) => {
    cells = given;
    line = givenLine;
    if (cells.length > header.width && cells.slice(header.width).some((cell) => cell.trim() !== '')) {
      refuse(`${cells.length} cells`, {
        en: `the header has ${header.width}; put a value that holds the separator in quotes`,
        zh: `表头只有 ${header.width} 列；含分隔符的值请加上引号`,
      });
    }
    return {
      repo: textOf('repo'),
      date: textOf('date'),
      stars: countOf('stars') ?? refuse('stars', { en: 'is required', zh: '不能为空' }),
      forks: countOf('forks'),
      watchers: countOf('watchers'),
      openIssues: countOf('openIssues'),
      type: typeOf(textOf('type')),
      categoryCode: categoryOf(textOf('categoryCode')),
    };
  };
}
