type Cell = string | number | null;

const textOid = 25;
const headerBytes = 20;

/** PostgreSQL's binary form of a `text[]`, which neither side has to escape or parse. */
function textArray(cells: readonly Cell[]): Buffer {
  const texts = cells.map((cell) => (typeof cell === 'number' ? String(cell) : cell));
  const array = Buffer.allocUnsafe(
    texts.reduce((most, text) => most + 4 + 3 * (text?.length ?? 0), headerBytes),
  );
  // Dimensions, whether nulls may occur, the element type, the length, and the first index.
  [1, 1, textOid, texts.length, 1].forEach((value, index) => array.writeInt32BE(value, index * 4));
  let end = headerBytes;
  for (const text of texts) {
    const length = text === null ? -1 : array.write(text, end + 4);
    end = array.writeInt32BE(length, end) + Math.max(length, 0);
  }
  return array.subarray(0, end);
}

/** Many rows as the parameters of one statement: a `text[]` for each field. */
export interface Columns<Field extends string> {
  /** For a FROM clause: the rows, with each field as a text column. */
  sql: string;
  valuesOf(rows: readonly Record<Field, Cell>[]): Buffer[];
}

export function defineColumns<Field extends string>(
  fields: readonly Field[],
  firstParameter = 1,
): Columns<Field> {
  const parameters = fields.map((_field, index) => `$${firstParameter + index}::text[]`);
  return {
    sql: `unnest(${parameters.join()}) AS given (${fields.join()})`,
    valuesOf: (rows) => fields.map((field) => textArray(rows.map((row) => row[field]))),
  };
}
