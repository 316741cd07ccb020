import type { ImportRow } from '@sluice/contracts/public';
import { csvLine, faultAt, notText } from './import-fault.ts';
import { javaScriptDate } from './parse-date.ts';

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

/** What other tools call a column. These can mean something else, so each yields to the names before it. */
const fallbackNamesByColumn: [Column, string[]][] = [
  ['repo', ['repofullname', 'namewithowner', 'reponame', 'repositoryname', '仓库名', '仓库名称']],
  ['stars', ['stargazerscount', 'stargazercount', 'starcount', 'starscount', 'star数', '星标数']],
  ['forks', ['forkscount', 'forkcount', 'fork数']],
  // GitHub's `watchers_count` is an old name for the stars.
  ['watchers', ['subscriberscount']],
  ['openIssues', ['openissuescount']],
];

type Meaning = { column: Column; rank: number };

const meaningsByName = new Map<string, Meaning>([
  ...namesByColumn.flatMap(([column, names]) => names.map((name) => [name, { column, rank: 0 }] as const)),
  ...fallbackNamesByColumn.flatMap(([column, names]) =>
    names.map((name, index) => [name, { column, rank: index + 1 }] as const),
  ),
]);

function meaningOf(cell: string): Meaning | undefined {
  return meaningsByName.get(
    cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, ''),
  );
}

export function missingColumns(cells: string[], required: Column[]): Column[] {
  const present = cells.map((cell) => meaningOf(cell)?.column);
  return required.filter((column) => !present.includes(column));
}

export interface Header {
  positions: Partial<Record<Column, number>>;
  /** Up to its last named cell. */
  width: number;
  ignoredColumns: string[];
}

/** Undefined unless the row names every required column. */
export function parseHeader(cells: string[], line: number, required: Column[]): Header | undefined {
  if (missingColumns(cells, required).length > 0) return undefined;
  // It may be a column that counts, such as 分类.
  if (cells.some((cell) => cell.includes('\uFFFD'))) throw faultAt(csvLine(line), 'header', notText);
  const chosen = new Map<Column, { position: number; rank: number }>();
  cells.forEach((cell, position) => {
    const { column, rank = 0 } = meaningOf(cell) ?? {};
    if (column === undefined) return;
    const earlierRank = chosen.get(column)?.rank ?? Infinity;
    if (rank < earlierRank) chosen.set(column, { position, rank });
    if (rank !== earlierRank) return;
    throw faultAt(csvLine(line), column, {
      en: 'the header has this column twice',
      zh: '表头中此列出现了两次',
    });
  });
  const positions = Object.fromEntries([...chosen].map(([column, { position }]) => [column, position]));
  const used = Object.values(positions);
  return {
    positions,
    width: cells.findLastIndex((cell) => cell.trim() !== '') + 1,
    ignoredColumns: cells
      .map((cell) => cell.trim())
      .filter((cell, position) => cell !== '' && !used.includes(position)),
  };
}

/** Older exports of star-history.com have no header. Their rows are told by the form of the date. */
export function impliedHeader([, date = '', ...rest]: string[]): Header | undefined {
  if (!javaScriptDate.test(date) || !/^\d+$/.test(rest.at(-1) ?? '')) return undefined;
  return { positions: { repo: 0, date: 1, stars: 2 }, width: 3, ignoredColumns: [] };
}
