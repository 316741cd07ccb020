import { startLocalPostgres, type LocalPostgres } from '@sluice/local-postgres';

export interface ManagedPostgres {
  url: string;
  /** Undefined while it is not running. */
  pid(): number | undefined;
  /** Starts it again at the same URL. Does nothing if it runs. */
  start(): Promise<void>;
  stop(how?: 'clean' | 'crash'): Promise<void>;
}

export async function managePostgres(dataDir: string): Promise<ManagedPostgres> {
  let server: LocalPostgres | undefined = await startLocalPostgres({ dataDir });
  const { url, port } = server;
  return {
    url,
    pid: () => server?.pid,
    async start() {
      server ??= await startLocalPostgres({ dataDir, port });
    },
    async stop(how) {
      await server?.stop(how);
      server = undefined;
    },
  };
}
