import type { Database, Sql } from '@sluice/database';
import { Prisma } from './generated/client.ts';

/** SQL that composes: an interpolated value becomes a parameter, and an interpolated statement is spliced in. */
export type Statement = Prisma.Sql;
export const { sql, join, empty } = Prisma;

export function query<Row extends object>(connection: Sql, statement: Statement): Promise<Row[]> {
  return connection.query<Row>(statement.text, statement.values);
}

/** For a statement that always gives a row. */
export async function queryOne<Row extends object>(connection: Sql, statement: Statement): Promise<Row> {
  const [row] = await query<Row>(connection, statement);
  if (row === undefined) throw new Error('The statement gave no row');
  return row;
}

/** Every statement of the work sees the same moment. */
export function inSnapshot<Result>(
  database: Database,
  work: (connection: Sql) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (connection) => {
    await connection.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY');
    return work(connection);
  });
}
