import pg from 'pg';

const CANNOT_CONNECT_NOW = '57P03';
const TOO_MANY_CONNECTIONS = '53300';

export function serverUrl(password: string, port: number): string {
  return `postgresql://sluice:${password}@127.0.0.1:${port}/postgres`;
}

/** `busy` is a server that is starting, stopping or full; `absent` includes any other folder's server. */
export async function probeServer(url: string, identity: string): Promise<'ready' | 'busy' | 'absent'> {
  const client = new pg.Client({ connectionString: url, ssl: false, connectionTimeoutMillis: 30_000 });
  client.on('error', () => undefined);
  try {
    await client.connect();
    const { rows } = await client.query<{ cluster_name: string }>('SHOW cluster_name');
    return rows[0]?.cluster_name === identity ? 'ready' : 'absent';
  } catch (error) {
    const code = error instanceof pg.DatabaseError ? error.code : undefined;
    return code === CANNOT_CONNECT_NOW || code === TOO_MANY_CONNECTIONS ? 'busy' : 'absent';
  } finally {
    await client.end();
  }
}
