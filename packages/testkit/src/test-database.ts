import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** Makes a database on the tests' server and gives its URL. It is empty, or a copy of one that is not in use. */
export async function createTestDatabase(copiedUrl?: string): Promise<string> {
  const serverUrl = process.env['SLUICE_TEST_DATABASE_URL'];
  if (serverUrl === undefined)
    throw new Error('SLUICE_TEST_DATABASE_URL is not set; run tests through the jest configuration');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  const template = copiedUrl === undefined ? '' : `TEMPLATE ${new URL(copiedUrl).pathname.slice(1)}`;
  await client.query(`CREATE DATABASE ${name} ${template}`).finally(() => client.end());
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
