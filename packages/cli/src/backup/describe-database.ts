import pg from 'pg';

export interface DatabaseFacts {
  major: number;
  hasTables: boolean;
}

export async function describeDatabase(url: string): Promise<DatabaseFacts> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((cause: unknown) => {
    throw new Error(`Cannot reach PostgreSQL at DATABASE_URL: ${String(cause)}`);
  });
  const { rows } = await client
    .query<DatabaseFacts>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
              EXISTS (SELECT FROM pg_stat_user_tables) AS "hasTables"`,
    )
    .finally(() => client.end());
  return { major: 0, hasTables: false, ...rows[0] };
}
