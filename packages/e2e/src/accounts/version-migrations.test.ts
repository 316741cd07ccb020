import { readdir, readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { articleIngest } from '@sluice/article-ingest';
import { searchMigrations } from '@sluice/database';
import { gateway } from '@sluice/gateway';
import { radar } from '@sluice/radar';
import { createTestPlatform, type TestPlatform, type TestProcess } from '@sluice/testkit';

let platform: TestPlatform;
let running: TestProcess;
beforeAll(async () => {
  platform = await createTestPlatform();
  running = await platform.start([articleIngest]);
});
afterAll(() => platform.stop());

test.each([
  {
    service: gateway,
    migration: '0003_key_versions.sql',
    insert: `INSERT INTO accounts (id, email, name) VALUES ('a', 'a@example.com', 'A');
      INSERT INTO api_keys (id, account_id, name, prefix, key_hash, scopes, tier, per_minute, per_day)
      VALUES ('k', 'a', 'Old', 'p', 'h', '{repos:read}', 'user', 1, 1)`,
    edit: `UPDATE api_keys SET scopes = '{}'`,
    read: 'SELECT name, version FROM api_keys',
  },
  {
    service: articleIngest,
    migration: '0002_key_versions.sql',
    insert: `INSERT INTO ingest_keys (id, name, sealed_secret, per_minute, created_at) VALUES ('k', 'Old', 's', 1, now())`,
    edit: 'UPDATE ingest_keys SET per_minute = 2',
    read: 'SELECT name, version FROM ingest_keys',
  },
  {
    service: radar,
    migration: '0004_project_versions.sql',
    insert: `INSERT INTO repos (id, full_name, listed, project_id, project_slug, project_type, project_status, created_at)
      VALUES ('r', 'Old', true, 'p', 'old', 'skill', 'active', now())`,
    edit: `UPDATE repos SET project_status = 'hidden'`,
    read: 'SELECT full_name AS name, project_version AS version FROM repos',
  },
])(
  'an older row of $service.name gets version 1, and an edit that knows no versions raises it',
  ({ service, migration, insert, edit, read }) =>
    running.database('article-ingest').transaction(async (sql) => {
      const apply = async (folder: URL, isWanted = (_name: string) => true) => {
        for (const name of (await readdir(folder)).toSorted().filter(isWanted))
          await sql.query(await readFile(new URL(name, folder), 'utf8'));
      };
      await sql.query(`CREATE SCHEMA old_${service.schema}; SET LOCAL search_path = old_${service.schema}`);
      await apply(searchMigrations);
      await apply(service.migrations, (name) => name < migration);
      await sql.query(insert);
      await apply(service.migrations, (name) => name === migration);
      expect(await sql.query(read)).toEqual([{ name: 'Old', version: 1 }]);
      await sql.query(edit);
      expect(await sql.query(read)).toEqual([{ name: 'Old', version: 2 }]);
    }),
);
