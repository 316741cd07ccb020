import type { Cadence } from '@sluice/contracts/core';
import { deliveryRequested, rankingCompleted } from '@sluice/contracts/events';
import type { ImportRow, RankingPush, RepoFilter } from '@sluice/contracts/public';
import { deliveryDispatcher } from '@sluice/delivery-dispatcher';
import { gateway } from '@sluice/gateway';
import type { Message } from '@sluice/messaging';
import { radar } from '@sluice/radar';
import { createTestClock, createTestPlatform, eventually } from '@sluice/testkit';
import { startFakeGitHub } from '@sluice/testkit/github';
import { adminAgent, createUser, type TestUser } from '../../../test/callers.ts';
import { failWeeklyTask, runRadar } from '../../../test/radar.ts';
import { canSee, shift, type ModelRepo } from './model.ts';
import { startUpsertingReceiver } from './upserting-receiver.ts';

export interface Subscriber {
  path: string;
  user: TestUser;
  cadence: Cadence;
  filters: RepoFilter;
  receiver: Awaited<ReturnType<typeof startUpsertingReceiver>>;
}

export type World = Awaited<ReturnType<typeof startWorld>>;

/** The real gateway, radar and dispatcher, with a model that is told of every change. */
export async function startWorld(firstDay: string) {
  const clock = createTestClock(`${firstDay}T01:00:00Z`);
  const github = await startFakeGitHub();
  const env = { ...github.env, SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.1/32', SLUICE_RETRY_SCHEDULE: '0.1' };
  // The faults here are made on purpose.
  const platform = await createTestPlatform({ clock, env: { ...env, SLUICE_LOG_LEVEL: 'silent' } });
  const app = await platform.start([gateway, radar]);
  let dispatcher = await platform.start([deliveryDispatcher]);
  const users = [await createUser(app), await createUser(app), await createUser(app)];
  const repos = new Map<string, ModelRepo>();
  const subscribers: Subscriber[] = [];
  const leaks: string[] = [];
  const seen = { bodies: 0, laterSegments: 0, backfills: 0 };
  let mendWeeklyTask: (() => Promise<unknown>) | undefined;

  // The bus can be made to keep the events of pushes back, and to hand them over in any order.
  const publish = platform.bus.publish.bind(platform.bus);
  const events = { keepsBack: false, kept: [] as Message[], sent: [] as Message[] };
  platform.bus.publish = (messages) => {
    const ofPushes = messages.filter(
      ({ topic }) => topic === rankingCompleted.topic || topic === deliveryRequested.topic,
    );
    (events.keepsBack ? events.kept : events.sent).push(...ofPushes);
    return publish(events.keepsBack ? messages.filter((message) => !ofPushes.includes(message)) : messages);
  };

  // Moments are counted, not timed. A body was built after the segment before it arrived, or after all was quiet.
  let moment = 0;
  let quietAt = 0;
  const lastSeenAt = new Map<string, number>();

  function checkVisibility(push: RankingPush, accountId: string, arrivals: Map<string, number>): void {
    const stem = push.eventId.replace(/_\d+$/, '');
    const builtAfter = Math.max(quietAt, arrivals.get(stem) ?? 0);
    arrivals.set(stem, ++moment);
    for (const { fullName } of push.repos) {
      if ((lastSeenAt.get(accountId + fullName) ?? -1) < builtAfter)
        leaks.push(`${fullName} in ${push.eventId}`);
    }
    seen.bodies += 1;
    if (push.segment.index > 1) seen.laterSegments += 1;
    if (push.repos.some((entry) => entry[push.cadence]?.some((row) => row.backfill))) seen.backfills += 1;
  }

  /** While the request is under way, a repository counts as visible if it is so before or after. */
  async function change(
    names: string[],
    inModel: (repo: ModelRepo) => void,
    request: () => PromiseLike<unknown>,
  ) {
    const changed = names.map((fullName) => {
      const repo = repos.get(fullName) ?? {
        id: '',
        fullName,
        stars: new Map(),
        listed: false,
        submitters: new Set<string>(),
      };
      repos.set(fullName, repo);
      inModel(repo);
      return repo;
    });
    const views = changed.flatMap((repo) =>
      users.map(({ account }) => ({ key: account.id + repo.fullName, visible: canSee(repo, account.id) })),
    );
    for (const { key, visible } of views) if (visible) lastSeenAt.set(key, Infinity);
    await request();
    moment += 1;
    for (const { key, visible } of views)
      if (!visible && lastSeenAt.get(key) === Infinity) lastSeenAt.set(key, moment);
    if (changed.every(({ id, project }) => id !== '' && project?.id !== '')) return;
    for (const row of await app.database('radar').query('SELECT full_name, id, project_id FROM repos')) {
      const repo = repos.get(row['full_name']);
      if (repo) repo.id = row['id'];
      if (repo?.project) repo.project.id = row['project_id'];
    }
  }

  const world = {
    app,
    clock,
    github,
    users,
    repos,
    subscribers,
    leaks,
    seen,
    events,
    change,
    today: () => clock.now().toISOString().slice(0, 10),
    admin: () => adminAgent(app),

    import(rows: ImportRow[]) {
      const inModel = (repo: ModelRepo) => {
        repo.listed = true;
        for (const { date, stars, type } of rows.filter((row) => row.repo === repo.fullName)) {
          repo.stars.set(date, stars);
          if (type) repo.project = { id: '', categoryCode: null, status: 'active', ...repo.project, type };
        }
      };
      return change([...new Set(rows.map(({ repo }) => repo))], inModel, () =>
        world.admin().post('/api/v1/radar/imports').send({ rows }).expect(200),
      );
    },

    async subscribe(user: TestUser, cadence: Cadence, filters: RepoFilter) {
      const arrivals = new Map<string, number>();
      const receiver = await startUpsertingReceiver((push) =>
        checkVisibility(push, user.account.id, arrivals),
      );
      const fields = { name: 'model', callbackUrl: receiver.url, scopes: ['repos.stats'], cadence, filters };
      const { body } = await user.agent.post('/api/v1/subscriptions').send(fields).expect(201);
      const subscriber = { path: `/api/v1/subscriptions/${body.id}`, user, cadence, filters, receiver };
      subscribers.push(subscriber);
      return subscriber;
    },

    async handOver(messages: Message[]) {
      for (const message of messages) await publish([message]);
    },

    async restartDispatcher() {
      await dispatcher.stop();
      dispatcher = await platform.start([deliveryDispatcher]);
    },

    async breakWeeklyTask() {
      mendWeeklyTask ??= await failWeeklyTask(app);
    },

    /** After this run every repository on GitHub has a row for yesterday. */
    async completeRun() {
      await mendWeeklyTask?.();
      mendWeeklyTask = undefined;
      // A failure that was under way may still set a wait, which only time ends.
      const ticking = setInterval(() => clock.advance(1000), 200);
      const run = await runRadar(app).finally(() => clearInterval(ticking));
      const yesterday = shift(world.today(), -1);
      for (const { fullName, stars } of repos.values()) {
        const sample = github.byName(fullName)?.stars;
        if (sample !== undefined && !stars.has(yesterday)) stars.set(yesterday, sample);
      }
      return run;
    },

    /** Ends every fault, runs once more, and waits until each subscription has been served through that run. */
    async settle() {
      events.keepsBack = false;
      await world.handOver(events.kept.splice(0));
      for (const { receiver } of subscribers) receiver.behave('accepts');
      const { number } = await world.completeRun();
      await eventually(async () => {
        clock.advance(2000);
        const behind = await dispatcher.database('delivery-dispatcher').query(
          `SELECT subscriptions.id, enabled, batches.endpoint_id IS NOT NULL AS open, requested_run, delivered_run
           FROM subscriptions JOIN endpoints ON endpoints.id = endpoint_id LEFT JOIN batches USING (endpoint_id)
           WHERE delivered_run < $1 OR batches.endpoint_id IS NOT NULL`,
          [number],
        );
        for (const { user, path } of subscribers) {
          if (behind.some(({ id, enabled }) => !enabled && path.endsWith(id)))
            await user.agent.patch(path).send({ enabled: true }).expect(200);
        }
        // A batch whose last attempt failed just now is made up for by the next run.
        if (behind.some((one) => !one['open'] && one['requested_run'] >= number)) await world.completeRun();
        if (behind.length > 0) throw new Error(`Run ${number} is still owed: ${JSON.stringify(behind)}`);
      }, 180_000);
      quietAt = ++moment;
    },

    async stop() {
      await platform.stop();
      await Promise.all(
        [github, ...subscribers.map(({ receiver }) => receiver)].map((server) => server.close()),
      );
    },
  };
  return world;
}
