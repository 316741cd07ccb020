/**
 * A statement that gives one `digest` of a table's rows, in any order, so that two services can compare their copies
 * without sending them. `columns` and `from` are SQL from the source.
 */
export function selectDigest(columns: string, from: string): string {
  return `SELECT count(*) || ':' || coalesce(sum(hashtextextended(concat_ws(' ', ${columns}), 0)), 0) AS digest FROM ${from}`;
}
