import type { Database } from '@sluice/database';
import type { SchemaIds } from '@sluice/messaging';

export async function readSchemaId(database: Database, table = 'schema_id'): Promise<string> {
  const [row] = await database.query<{ id: string }>(`SELECT id::text FROM ${table}`);
  if (!row) throw new Error(`${table} is empty`);
  return row.id;
}

/** The ids of the services that share this database, as far as they have started and the role may read them. */
export async function readSchemaIds(database: Database): Promise<SchemaIds> {
  const tables = await database.query<{ schema: string; name: string }>(`
    SELECT nspname AS schema, format('%I.schema_id', nspname) AS name
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relname = 'schema_id' AND relkind = 'r'
      AND has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(pg_class.oid, 'SELECT')`);
  const ids = new Map<string, string>();
  for (const { schema, name } of tables) ids.set(schema, await readSchemaId(database, name));
  return ids;
}
