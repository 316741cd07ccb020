import { connectOnce } from '@sluice/database';

export interface DatabaseFacts {
  major: number;
  hasTables: boolean;
}

export async function describeDatabase(url: string): Promise<DatabaseFacts> {
  const client = await connectOnce(url, 'backup');
  const { rows } = await client
    .query<DatabaseFacts>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major,
              EXISTS (SELECT FROM pg_stat_user_tables) AS "hasTables"`,
    )
    .finally(() => client.end());
  return { major: 0, hasTables: false, ...rows[0] };
}
