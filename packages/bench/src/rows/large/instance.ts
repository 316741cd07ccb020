import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, openSync, closeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findFreePort, startLocalPostgres } from '@sluice/local-postgres';
import type { Environment } from '@sluice/service-kit';
import pg from 'pg';
import type { RowContext } from '../../harness/row.ts';
import { loadDataSet } from './data/load.ts';
import { password, platformSecret } from './identities.ts';

/** Sluice in embedded mode, on a copy of the data set at one size. */
export interface Instance {
  url: string;
  metricsUrl: string;
  database: pg.Client;
  /** Resolves once it serves. */
  start(): Promise<void>;
  stop(): Promise<void>;
}

export interface InstanceOptions {
  /** The bundled `sluice` command. */
  command: string;
  folder: string;
  divisor: number;
  env: Environment;
}

async function launch(
  { command, folder }: InstanceOptions,
  env: Environment,
  url: string,
): Promise<() => Promise<void>> {
  const logPath = join(folder, 'sluice.log');
  const log = openSync(logPath, 'w');
  const child = spawn(process.execPath, [command, 'start'], { env, stdio: ['ignore', log, log] });
  closeSync(log);
  const kill = (): boolean => child.kill();
  process.once('exit', kill);
  const exited = once(child, 'exit').then(() => void process.off('exit', kill));
  const serves = (): Promise<boolean> =>
    fetch(`${url}/api/v1/auth/session`).then(
      ({ ok }) => ok,
      () => false,
    );
  while (!(await serves())) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error(`Sluice did not start. See ${logPath}`);
    await sleep(20);
  }
  return () => {
    kill();
    return exited;
  };
}

/** Loads the data set unless the folder has it. Probes work on a copy, so every benchmark starts from the same rows. */
export async function openInstance(context: RowContext, options: InstanceOptions): Promise<Instance> {
  const { folder, divisor } = options;
  mkdirSync(folder, { recursive: true });
  const postgres = await startLocalPostgres({ dataDir: join(folder, 'postgres') });
  context.defer(() => postgres.stop());
  const urlOf = (database: string): string => new URL(database, postgres.url).href;
  async function connect(name: string): Promise<pg.Client> {
    const client = new pg.Client(urlOf(name));
    await client.connect();
    context.defer(() => client.end());
    return client;
  }

  const [port, metricsPort] = [await findFreePort(), await findFreePort()];
  const url = `http://127.0.0.1:${port}`;
  const envFor = (database: string): Environment => ({
    ...options.env,
    DATABASE_URL: urlOf(database),
    SLUICE_DATA_DIR: join(folder, 'sluice'),
    SLUICE_PORT: String(port),
    SLUICE_METRICS_PORT: String(metricsPort),
    SLUICE_SECRET: platformSecret,
    SLUICE_ADMIN_PASSWORD: password,
    SLUICE_ADMIN_KEY: `first-admin-${platformSecret}`,
  });

  const server = await connect('postgres');
  await server.query('DROP DATABASE IF EXISTS probed');
  if ((await server.query("SELECT FROM pg_database WHERE datname = 'loaded'")).rowCount === 0)
    await server.query('CREATE DATABASE loaded');
  const loaders: pg.Client[] = [];
  await loadDataSet({
    async connect() {
      const client = await connect('loaded');
      loaders.push(client);
      return client;
    },
    divisor,
    withSluice: async (work) => {
      const stop = await launch(options, envFor('loaded'), url);
      await work().finally(stop);
    },
  });
  // A database is copied only while nothing is connected to it.
  await Promise.all(loaders.map((client) => client.end()));
  await server.query('CREATE DATABASE probed TEMPLATE loaded STRATEGY FILE_COPY');

  let stop: (() => Promise<void>) | undefined;
  const database = await connect('probed');
  context.defer(() => stop?.());
  return {
    url,
    metricsUrl: `http://127.0.0.1:${metricsPort}/metrics`,
    database,
    start: async () => void (stop = await launch(options, envFor('probed'), url)),
    stop: async () => stop?.(),
  };
}
