import type { ImportRow } from '@sluice/contracts/public';
import { csvLine, faultAt } from './import-fault.ts';

export type Column = keyof ImportRow;

const namesByColumn: [Column, string[]][] = [
  ['repo', ['repo', 'repository', 'fullname', '仓库']],
  ['date', ['date', 'day', '日期']],
  ['stars', ['stars', 'totalstars', 'stargazers', '星数', '星标']],
  ['forks', ['forks', 'totalforks']],
  ['watchers', ['watchers', 'totalwatchers']],
  ['openIssues', ['openissues', 'totalopenissues']],
  ['type', ['type', 'projecttype', '类型']],
  ['categoryCode', ['categorycode', 'category', '分类']],
];

const columnsByName = new Map(
  namesByColumn.flatMap(([column, names]) => names.map((name) => [name, column] as const)),
);

function columnOf(cell: string): Column | undefined {
  return columnsByName.get(
    cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  );
}

export function missingColumns(cells: string[]): Column[] {
  const present = cells.map(columnOf);
  return (['repo', 'date', 'stars'] as const).filter((column) => !present.includes(column));
}

export interface Header {
  positions: Partial<Record<Column, number>>;
  /** Up to its last named cell. */
  width: number;
  ignoredColumns: string[];
}

/** Undefined unless the row names every required column. */
export function parseHeader(cells: string[], line: number): Header | undefined {
  if (missingColumns(cells).length > 0) return undefined;
  const header: Header = {
    positions: {},
    width: cells.findLastIndex((cell) => cell.trim() !== '') + 1,
    ignoredColumns: [],
  };
  cells.forEach((cell, position) => {
    const column = columnOf(cell);
    if (column === undefined) {
      if (cell.trim() !== '') header.ignoredColumns.push(cell.trim());
    } else if (header.positions[column] === undefined) {
      header.positions[column] = position;
    } else {
      throw faultAt(csvLine(line), column, {
        en: 'the header has this column twice',
        zh: '表头中此列出现了两次',
      });
    }
  });
  return header;
}
