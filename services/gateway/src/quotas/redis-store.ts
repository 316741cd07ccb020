import type { Logger } from '@sluice/service-kit';
import { ReplyError, type Result } from 'ioredis';
import { changeSubjectsSchema } from '../changes/index.ts';
import { verdicts, type CounterStore, type DayCount, type Reading, type Round } from './counter-store.ts';
import { connectToRedis, inTime, type RedisSettings } from './redis-connection.ts';
import { changesScript, publishScript, raiseScript, roundScript } from './redis-scripts.ts';

declare module 'ioredis' {
  interface RedisCommander<Context> {
    runRound(...values: (string | number)[]): Result<number[] | null, Context>;
    publishChange(prefix: string, subjects: string): Result<string, Context>;
    readChanges(prefix: string, since: string): Result<[position: string, changes?: string[]], Context>;
    raiseCounts(prefix: string, floors: string): Result<null, Context>;
  }
}

// A round may be overtaken by another replica's. Taking that for a slow clock would make time run ever faster.
const maxOvertakenMs = 1000;

function encodeCounts(counts: readonly DayCount[]): string {
  return JSON.stringify(counts.flatMap(({ day, name, count }) => [day, name, count]));
}

function encodeAdmissions({ admissions }: Round): string {
  const flat: unknown[] = [];
  for (const { subject, perMinute, perDay, spend, accessCount, accessQuota } of admissions)
    flat.push(subject, perMinute, perDay, spend, accessCount, accessQuota);
  return JSON.stringify(flat);
}

function decodeReadings(reply: number[], nowMs: number): Reading[] {
  const readings: Reading[] = [];
  for (let at = 1; at < reply.length; at += 5) {
    readings.push({
      verdict: verdicts[reply[at] ?? 0] ?? 'passed',
      minuteUsed: reply[at + 1] ?? 0,
      minuteResetMs: nowMs + (reply[at + 2] ?? 0),
      dayUsed: reply[at + 3] ?? 0,
      accessUsed: reply[at + 4] ?? 0,
    });
  }
  return readings;
}

/** For any number of replicas. */
export async function createRedisStore(settings: RedisSettings, logger: Logger): Promise<CounterStore> {
  const prefix = settings.REDIS_KEY_PREFIX;
  const redis = await connectToRedis(settings, logger);
  redis.defineCommand('runRound', { lua: roundScript, numberOfKeys: 0 });
  redis.defineCommand('publishChange', { lua: publishScript, numberOfKeys: 0 });
  redis.defineCommand('readChanges', { lua: changesScript, numberOfKeys: 0 });
  redis.defineCommand('raiseCounts', { lua: raiseScript, numberOfKeys: 0 });

  // A Redis that has restarted may hold an old copy whose position looks right, so each new connection must
  // show that it reaches the same run of the server.
  let knownRun: string | undefined;
  let reconnected = true;
  let toldOfInfo = false;
  redis.on('close', () => (reconnected = true));

  // How far the time of the windows, which never goes back, is ahead of this replica's clock.
  let aheadMs = 0;

  /** Undefined if Redis does not say, and then every new connection counts as a restart. */
  async function currentRun(): Promise<string | undefined> {
    try {
      return /run_id:(\w+)/.exec(await inTime(redis, redis.info('server')))?.[1];
    } catch (err) {
      if (!(err instanceof ReplyError)) throw err;
      if (!toldOfInfo)
        logger.warn(
          { err },
          'Redis refuses INFO, so each reconnection empties the caches; allow it with +info',
        );
      toldOfInfo = true;
      return undefined;
    }
  }

  return {
    async run(round) {
      if (reconnected) return 'changed';
      const { position = '', nowMs, utcDay, localDay } = round;
      const lists = [encodeCounts(round.releases), encodeAdmissions(round)];
      const sentMs = nowMs + aheadMs;
      const reply = await inTime(redis, redis.runRound(prefix, position, sentMs, utcDay, localDay, ...lists));
      if (reply === null) return 'changed';
      const behindMs = (reply[0] ?? 0) - sentMs;
      if (behindMs > maxOvertakenMs) aheadMs += behindMs;
      return decodeReadings(reply, nowMs);
    },
    async publish(subjects) {
      await inTime(redis, redis.publishChange(prefix, JSON.stringify(subjects)));
    },
    async changesSince(since) {
      const run = reconnected ? await currentRun() : knownRun;
      const sameRun = !reconnected || (run !== undefined && run === knownRun);
      const [position, changes] = await inTime(redis, redis.readChanges(prefix, sameRun ? since : ''));
      knownRun = run;
      reconnected = false;
      return { position, changes: changes?.map((json) => changeSubjectsSchema.parse(JSON.parse(json))) };
    },
    async raise(counts) {
      await inTime(redis, redis.raiseCounts(prefix, encodeCounts(counts)));
    },
    async read(day, names) {
      if (names.length === 0) return [];
      return (await inTime(redis, redis.hmget(`${prefix}day:${day}`, ...names))).map(Number);
    },
    close: () => redis.disconnect(),
  };
}
