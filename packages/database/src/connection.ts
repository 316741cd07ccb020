import type { ConnectionOptions } from 'node:tls';
import { StartupError } from '@sluice/service-kit';
import pg from 'pg';
import { parseIntoClientConfig } from 'pg-connection-string';

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.DATE, String);

/** The URL with `sslmode` and `sslrootcert` as libpq means them. By itself pg takes every mode for `verify-full`. */
function readUrl(url: string): pg.ClientConfig {
  const query = new URL(url).searchParams;
  const mode = query.get('sslmode') ?? '';
  // Of a parameter that is given twice, pg takes the last.
  const verified = `${url}&sslmode=verify-full`;
  if (query.get('sslrootcert') === 'system') return { connectionString: `${verified}&sslrootcert=` };
  if (!['allow', 'prefer', 'require', 'verify-ca'].includes(mode)) return { connectionString: url };

  const { ssl, ...config } = parseIntoClientConfig(verified);
  // `optional` comes from our patch of pg.
  const tls: ConnectionOptions & { optional: boolean } = {
    ...(typeof ssl === 'object' && ssl),
    optional: mode === 'allow' || mode === 'prefer',
  };
  // Anyone can get a certificate from a public authority, so without a named one `verify-ca` checks the name too.
  if (tls.ca) tls.checkServerIdentity = () => undefined;
  else tls.rejectUnauthorized = mode === 'verify-ca';
  return { ...config, ssl: tls };
}

/** `purpose` is what `pg_stat_activity` shows. */
export function connectionConfig(url: string, purpose: string): pg.ClientConfig {
  return {
    application_name: `sluice ${purpose}`,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    types,
    ...readUrl(url),
  };
}

/** One connection, for a step that cannot go on without it. */
export async function connectOnce(url: string, purpose: string): Promise<pg.Client> {
  try {
    // A connection that breaks fails its query; unheard, the event would end the process.
    const client = new pg.Client(connectionConfig(url, purpose)).on('error', () => {});
    await client.connect();
    return client;
  } catch (error) {
    throw new StartupError(`Cannot reach PostgreSQL at DATABASE_URL: ${String(error)}`, { cause: error });
  }
}
