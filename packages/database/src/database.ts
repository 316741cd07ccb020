import { PrismaPg } from '@prisma/adapter-pg';
import type { Logger } from '@sluice/service-kit';
import pg from 'pg';
import { connectionConfig, prepareSession } from './connection.ts';
import { createSilenceWatch } from './silence-watch.ts';

/** Parameterised SQL. `bigint` columns come back as numbers, and `date` columns as `YYYY-MM-DD`. */
export interface Sql {
  /** `preparedName` keeps the statement parsed on each connection; give it to hot statements. */
  query<Row extends pg.QueryResultRow>(
    text: string,
    values?: unknown[],
    preparedName?: string,
  ): Promise<Row[]>;
}

/** One service's schema. */
export interface Database extends Sql {
  /** For the service's own client: `new PrismaClient({ adapter })`. It shares this pool. */
  adapter: PrismaPg;
  /** Commits when the work resolves, and rolls back when it rejects. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
  /**
   * Runs the work unless another replica holds the named lock; then resolves to undefined. The lock ends
   * with the work or the connection, and no transaction stays open meanwhile.
   */
  tryWithLock<Result>(name: string, work: (sql: Sql) => Promise<Result>): Promise<Result | undefined>;
  close(): Promise<void>;
}

export interface DatabaseOptions {
  url: string;
  schema: string;
  poolSize: number;
  logger: Logger;
}

function sqlOn(connection: pg.Pool | pg.PoolClient): Sql {
  return {
    async query<Row extends pg.QueryResultRow>(
      text: string,
      values?: unknown[],
      name?: string,
    ): Promise<Row[]> {
      return (await connection.query<Row>({ text, values, name })).rows;
    },
  };
}

export function openDatabase({ url, schema, poolSize, logger }: DatabaseOptions): Database {
  const config = connectionConfig(url, schema);
  const watch = createSilenceWatch(config, logger);
  function onConnect(client: pg.ClientBase): Promise<void> {
    // A connection that breaks while lent out fails its next query; unheard, the event would end the process.
    client.on('error', () => {});
    return prepareSession(client, schema);
  }
  const pool = new pg.Pool({
    ...config,
    stream: watch.openSocket,
    max: poolSize,
    idleTimeoutMillis: 60_000,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, which its types do not say
    onConnect,
  });
  watch.start(pool);
  // `end` resolves before the sockets have closed, so a server that stops right after may still break one.
  pool.on('error', (err) => {
    if (!pool.ending) logger.warn({ err }, 'an idle database connection broke');
  });

  return {
    ...sqlOn(pool),
    adapter: new PrismaPg(pool, { schema }),
    async transaction(work) {
      const client = await pool.connect();
      let broken = false;
      try {
        await client.query('BEGIN');
        const result = await work(sqlOn(client));
        await client.query('COMMIT');
        return result;
      } catch (error) {
        await client.query('ROLLBACK').catch(() => (broken = true));
        throw error;
      } finally {
        client.release(broken);
      }
    },
    async tryWithLock(name, work) {
      const client = await pool.connect();
      const sql = sqlOn(client);
      const key = [`${schema}:${name}`];
      let held = false;
      try {
        const [lock] = await sql.query<{ held: boolean }>(
          'SELECT pg_try_advisory_lock(hashtextextended($1, 0)) AS held',
          key,
        );
        held = lock?.held === true;
        return held ? await work(sql) : undefined;
      } finally {
        // A connection that cannot give the lock back is closed, which also frees it.
        const unlocked = held
          ? sql.query('SELECT pg_advisory_unlock(hashtextextended($1, 0))', key)
          : Promise.resolve();
        await unlocked.then(
          () => client.release(),
          () => client.release(true),
        );
      }
    },
    close: () => pool.end().finally(() => watch.stop()),
  };
}
