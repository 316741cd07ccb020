import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from '@jest/globals';
import {
  connectOnce,
  createJobWorker,
  isOutage,
  jobMigrations,
  migrate,
  openDatabase,
} from '@sluice/database';
import { createLogger, systemClock } from '@sluice/service-kit';
import { createTestDatabase, eventually } from '@sluice/testkit';

const logger = createLogger('silent');
const timeoutMs = 60_000;
const stops = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

function open(url: string, poolSize = 8, log = logger) {
  const database = openDatabase({ url, schema: 'public', poolSize, logger: log });
  stops.push(() => database.close());
  return database;
}

/** Runs the code in a process of its own, where `freeze()` suspends it. Resolves when it is suspended. */
async function startFrozen(url: string, code: string) {
  const program = `
    import { writeSync } from 'node:fs';
    import { setTimeout as sleep } from 'node:timers/promises';
    import { createJobWorker, jobMigrations, migrate, openDatabase } from '@sluice/database';
    import { createLogger, systemClock as clock } from '@sluice/service-kit';
    const [url, logger] = [process.env.DATABASE_URL, createLogger('silent')];
    const database = openDatabase({ url, schema: 'public', poolSize: 8, logger });
    const say = (text) => writeSync(1, text);
    const freeze = () => { say('frozen'); process.kill(process.pid, 'SIGSTOP'); };
    ${code}`;
  const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', program], {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    env: { ...process.env, DATABASE_URL: url },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  stops.push(() => child.kill('SIGKILL'));
  const hear = async () => String((await once(child.stdout, 'data'))[0]);
  expect(await hear()).toBe('frozen');
  return { wake: () => child.kill('SIGCONT') && hear() };
}

const lock = 'SELECT pg_advisory_xact_lock(1)';
const selectWaiters = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;

test.concurrent(
  'a frozen holder loses its transaction, and its own waiters do not follow it',
  async () => {
    const url = await createTestDatabase();
    const database = open(url);
    await database.query('CREATE TABLE notes (text text)');
    const frozen = await startFrozen(
      url,
      `
    await database.transaction(async (sql) => {
      await sql.query("${lock}; INSERT INTO notes VALUES ('late')");
      for (let count = 0; count < 6; count += 1) database.transaction((other) => other.query('${lock}')).catch(() => {});
      while ((await database.query("${selectWaiters}")).length < 6) await sleep(10);
      freeze();
    }).then(() => say('committed'), () => say('failed'));`,
    );
    // Six turns of ten seconds would outlast this.
    await database.query(`SET LOCAL lock_timeout = '30s'; ${lock}`);
    expect(await frozen.wake()).toBe('failed');
    expect(await database.query('SELECT * FROM notes')).toEqual([]);
  },
  timeoutMs,
);

test.concurrent(
  'a holder that froze half-way through sending a statement loses its lock',
  async () => {
    const url = await createTestDatabase();
    const database = open(url);
    await startFrozen(
      url,
      `
    await database.tryWithLock('work', (sql) => {
      const sent = sql.query('SELECT length($1::bytea)', [Buffer.alloc(64e6)]);
      freeze();
      return sent;
    });`,
    );
    const halfRead =
      "SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'active' AND wait_event = 'ClientRead' AND query LIKE 'SELECT length%'";
    await eventually(async () => expect(await database.query(halfRead)).toHaveLength(1), 5000);
    await eventually(async () => expect(await database.tryWithLock('work', async () => 'mine')).toBe('mine'));
  },
  timeoutMs,
);

test.concurrent(
  'another replica does the job of a frozen one, which is told when it wakes',
  async () => {
    const url = await createTestDatabase();
    const database = open(url);
    await migrate(url, 'public', [jobMigrations], logger);
    await database.query("INSERT INTO job_slots VALUES ('tidy', '2020-01-01')");
    const frozen = await startFrozen(
      url,
      `
    const run = (now, signal) => new Promise((resolve) => {
      signal.onabort = () => resolve(say('aborted'));
      freeze();
    });
    createJobWorker({ name: 'tidy', schedule: '0 0 1 1 *', run }, { database, timeZone: 'UTC', clock, logger }).start();`,
    );
    let runs = 0;
    const job = { name: 'tidy', schedule: '0 0 1 1 *', run: async () => void (runs += 1) };
    const worker = createJobWorker(job, { database, timeZone: 'UTC', clock: systemClock, logger });
    worker.start();
    await eventually(() => expect(runs).toBe(1)).finally(() => worker.stop());
    expect(await frozen.wake()).toBe('aborted');
  },
  timeoutMs,
);

test.concurrent(
  'a replica starts beside one that froze in its migrations',
  async () => {
    const url = await createTestDatabase();
    await startFrozen(
      url,
      `await migrate(url, 'public', [jobMigrations], { debug: (text) => /Migrating/.test(text) && freeze() });`,
    );
    await migrate(url, 'public', [jobMigrations], logger);
    expect(await open(url).query('SELECT * FROM job_slots')).toEqual([]);
  },
  timeoutMs,
);

test.concurrent(
  'a living process holds, waits and works for longer than a frozen one may',
  async () => {
    const url = await createTestDatabase();
    const [holder, waiter, worker] = [open(url), open(url), open(url, 1)];
    let waited = Promise.resolve([]);
    const results = await Promise.all([
      holder.transaction(async (sql) => {
        await sql.query(lock);
        waited = waiter.query(lock);
        await sleep(14_000);
        return sql.query('SELECT 1 AS done');
      }),
      holder.tryWithLock('work', (sql) => sleep(14_000).then(() => sql.query('SELECT 1 AS done'))),
      worker.query('SELECT 1 AS done FROM pg_sleep(14)'),
    ]);
    expect(results.flat()).toEqual([{ done: 1 }, { done: 1 }, { done: 1 }]);
    expect(await waited).toHaveLength(1);
  },
  timeoutMs,
);

test.concurrent.each([
  ['an advisory lock', lock],
  ['a row', 'SELECT FROM notes FOR UPDATE'],
])(
  'a flood of waiters for %s leaves half of the pool to other work',
  async (_kind, statement) => {
    const url = await createTestDatabase();
    const database = open(url);
    await database.query('CREATE TABLE notes AS SELECT 1');
    const waiters = await open(url).transaction(async (sql) => {
      await sql.query(statement);
      const flood = Array.from({ length: 40 }, () =>
        database
          .transaction((own) => own.query(statement))
          .then(
            () => 'done',
            (error) => (isOutage(error) ? error.code : error),
          ),
      );
      expect(await database.query('SELECT 1 AS done')).toEqual([{ done: 1 }]);
      return flood;
    });
    const outcomes = await Promise.all(waiters);
    expect(new Set(outcomes)).toEqual(new Set(['done', '57014']));
  },
  timeoutMs,
);

test.concurrent(
  'a full server is waited for, at start and afterwards',
  async () => {
    const url = new URL(await createTestDatabase());
    const role = `limited_${randomUUID().slice(0, 8)}`;
    await open(url.href).query(
      `CREATE ROLE ${role} LOGIN PASSWORD 'synthetic' CONNECTION LIMIT 4; ALTER DATABASE ${url.pathname.slice(1)} OWNER TO ${role}`,
    );
    Object.assign(url, { username: role, password: 'synthetic' });
    const others = [];
    while (others.length < 4) others.push(await connectOnce(url.href, 'test'));
    const warnings = [];
    const recorder = { debug() {}, warn: (text) => warnings.push(text) };
    const migrated = migrate(url.href, 'public', [jobMigrations], recorder);
    await eventually(() => expect(warnings[0]).toMatch('PostgreSQL has no connection left'));
    await Promise.all(others.map((client) => client.end()));
    await migrated;

    const database = open(url.href);
    const answers = await Promise.all(
      Array.from({ length: 40 }, () => database.query('SELECT FROM pg_sleep(0.05)')),
    );
    expect(answers.flat()).toHaveLength(40);
  },
  timeoutMs,
);
