import type { ArticleBatch } from './article-batch.ts';
import { maxColumns, readCsvRows, type CsvRow } from './read-csv-rows.ts';

const delimiters = [',', ';', '\t', '|'];
const linesBeforeHeader = 50;
const nested = ['author', 'account'];
const fields = [
  'external_id',
  'title',
  'url',
  'description',
  'author.id',
  'author.name',
  'account.id',
  'account.name',
  'published_at',
  'discovered_at',
  'cover_url',
  'language',
];

const lettersOf = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, '');
const fieldsByLetters = new Map(fields.map((field) => [lettersOf(field), field]));

/** The header is the first line that names `title` and `url`. It also shows the separator. */
function rowsFromHeader(text: string): CsvRow[] {
  const lineFeedText = text.replace(/\r\n?/g, '\n');
  let start = 0;
  for (const [index, line] of lineFeedText.split('\n', linesBeforeHeader).entries()) {
    const delimiter = delimiters.find((candidate) => {
      const names = line.split(candidate, maxColumns).map((name) => lettersOf(name.replaceAll('"', '')));
      return names.includes('title') && names.includes('url');
    });
    if (delimiter !== undefined) return readCsvRows(lineFeedText.slice(start), delimiter, index + 1);
    start += line.length + 1;
  }
  throw new Error('The file is neither JSON nor CSV with a header that names the columns title and url.');
}

/** `Account ID`, `account_id` and `account.id` are one column. `extra.<name>` goes into `extra`. */
function pathOf(heading: string): string[] {
  const extraName = /^extra[._ ](.+)$/is.exec(heading)?.[1];
  if (extraName !== undefined) return ['extra', extraName];
  const field = fieldsByLetters.get(lettersOf(heading));
  if (field !== undefined || heading === '') return field?.split('.') ?? [];
  throw new Error(
    `The column ${JSON.stringify(heading)} is unknown. Name it extra.<name>, or one of: ${fields.join(', ')}.`,
  );
}

function articleOf(paths: string[][], { cells, line }: CsvRow): object {
  const entries = cells.flatMap((cell, column) => {
    const [field, member] = paths[column] ?? [];
    if (cell === '') return [];
    if (field === undefined)
      throw new Error(`Line ${line} has a value in column ${column + 1}, which has no name.`);
    return [{ field, member, cell }];
  });
  const groups = [...nested, 'extra'].flatMap((group) => {
    const members = entries.filter(({ field }) => field === group).map(({ member, cell }) => [member, cell]);
    return members.length > 0 ? [[group, Object.fromEntries(members)]] : [];
  });
  const plain = entries.filter(({ member }) => member === undefined).map(({ field, cell }) => [field, cell]);
  return Object.fromEntries([...plain, ...groups]);
}

export function readCsvArticles(text: string): ArticleBatch {
  const [first, ...rows] = rowsFromHeader(text);
  const header = first?.cells ?? [];
  const paths = header.map(pathOf);
  const names = paths.map((path) => path.join('.'));
  const lastColumns = new Map(names.map((name, column) => [name, column]));
  const repeated = names.find((name, column) => name !== '' && lastColumns.get(name) !== column);
  if (repeated !== undefined) throw new Error(`The column ${repeated} appears twice.`);
  // Files that were joined repeat their header.
  const headerText = header.join();
  const dataRows = rows.filter(({ cells }) => cells.join() !== headerText);
  return {
    articles: dataRows.map((row) => articleOf(paths, row)),
    placeOf: (index) => `line ${dataRows[index]?.line}`,
  };
}
