import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** Makes an empty database on the server that the jest set-up started, and gives its URL. */
export async function createTestDatabase(): Promise<string> {
  const serverUrl = process.env['SLUICE_TEST_DATABASE_URL'];
  if (serverUrl === undefined)
    throw new Error('SLUICE_TEST_DATABASE_URL is not set; run tests through the jest configuration');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
