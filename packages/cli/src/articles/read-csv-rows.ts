import { CsvError, parse } from 'csv-parse/sync';

export interface CsvRow {
  cells: string[];
  /** Where the row starts: a quoted value may go on over several lines. */
  line: number;
}

/** The parser is lenient, so all that it refuses is a value that starts with a quote and does not end with one. */
function strayQuoteError(error: CsvError, line: number): Error {
  return new Error(
    `Line ${line}, column ${Number(error['index']) + 1}: the value starts with a quote but does not end with one. ` +
      'Put the whole value in quotes, and write each quote inside it twice, like """Hello"" world".',
    { cause: error },
  );
}

/** The rows that hold anything, with their cells trimmed. `text` starts on `firstLine` of its file. */
export function readCsvRows(text: string, delimiter: string, firstLine: number): CsvRow[] {
  const rows: CsvRow[] = [];
  let line = firstLine;
  try {
    parse(text, {
      delimiter,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      on_record(record, { lines: linesRead }) {
        const cells = record.map((cell) => cell.trim());
        if (cells.some((cell) => cell !== '')) rows.push({ cells, line });
        line = firstLine + linesRead;
        return null;
      },
    });
  } catch (error) {
    throw error instanceof CsvError ? strayQuoteError(error, line) : error;
  }
  return rows;
}
