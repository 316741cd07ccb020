import { createHash } from 'node:crypto';
import { projectStatusSchema, type RepoFilter } from '@sluice/contracts/public';
import { startRun } from '../../../test/radar.ts';
import type { World } from './history-world.ts';
import { shift } from './model.ts';

export function createDice(seed: number) {
  let count = 0;
  const below = (bound: number) =>
    createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() % bound;
  return {
    below,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item,
    some: <Item>(items: readonly Item[], oneIn: number) => items.filter(() => below(oneIn) === 0),
    shuffle: <Item>(items: Item[]) =>
      items
        .map((item) => ({ item, key: below(1e9) }))
        .sort((left, right) => left.key - right.key)
        .map(({ item }) => item),
  };
}

export type Dice = ReturnType<typeof createDice>;

const range = (length: number) => Array.from({ length }, (_, index) => index);
const types = ['client', 'server', 'skill'] as const;
const categories = ['tools', '数据'];
const imported = range(10).map((index) => `imported/r${index}`);
const onGitHub = range(6).map((index) => `submitted/r${index}`);
/** These lie between the others in repoId order, so that wide filters need several segments. */
const crowd = range(1000).map((index) => `crowd/r${index}`);
/** Its history is too long for one body. */
const giant = 'imported/giant';

export function stepsOf(world: World, dice: Dice) {
  const { pick, below, some } = dice;
  const knownRepos = () => [...imported, ...onGitHub, giant].flatMap((name) => world.repos.get(name) ?? []);
  const recentDay = () => shift(world.today(), -below(pick([3, 10, 45])));
  const history = (repo: string) =>
    range(40).map((age) => ({ repo, date: shift(world.today(), -2 - age), stars: below(1000) }));

  function filter(): RepoFilter {
    const maybe = () => pick([undefined, undefined, true, false]);
    return {
      repoIds: below(5) === 0 ? some(knownRepos(), 2).map(({ id }) => id) : undefined,
      projectTypes: some(types, 4),
      categoryCodes: some(categories, 4),
      includeOwnSubmissions: maybe(),
      includePlatformProjects: maybe(),
      includeUncurated: maybe(),
    };
  }

  async function setUp() {
    for (const name of onGitHub) world.github.add(name, { stars: below(1000) });
    await world.import(
      imported
        .slice(0, 5)
        .flatMap((repo) => history(repo).map((row) => ({ ...row, type: 'client' as const }))),
    );
    await world.import(
      crowd.map((repo) => ({ repo, date: shift(world.today(), -1), stars: 1, type: 'persona' })),
    );
    await world.import(
      range(10_000).map((age) => ({
        repo: giant,
        date: shift(world.today(), -1 - age),
        stars: 1e6 - age,
        type: 'persona',
      })),
    );
    await world.import(imported.slice(5).flatMap(history));
    for (const user of world.users)
      await world.subscribe(user, 'daily', user === world.users[0] ? {} : filter());
    // These two can share pages until their accounts' submissions differ.
    for (const user of world.users.slice(1)) await world.subscribe(user, 'weekly', {});
    await world.subscribe(pick(world.users), 'monthly', filter());
  }

  const steps: Record<string, [weight: number, step: () => unknown]> = {
    'start a run': [4, () => startRun(world.app)],
    'complete a run': [4, () => world.completeRun()],
    'break the weekly task': [1, () => world.breakWeeklyTask()],
    'pass a day': [
      2,
      async () => {
        await world.completeRun();
        for (const name of onGitHub) Object.assign(world.github.byName(name) ?? {}, { stars: below(1000) });
        const date = world.today();
        // The crowd's day waits for midnight, and spares every run from asking GitHub about it.
        await world.import(crowd.map((repo) => ({ repo, date, stars: below(1000) })));
        world.clock.set(`${shift(date, 1)}T01:00:00Z`);
      },
    ],
    'import late or corrected rows': [
      6,
      () => {
        const names = [pick([...imported, giant]), ...some(imported, 4), ...some(onGitHub, 30)];
        return world.import(
          [...new Set(names)].map((repo) => ({ repo, date: recentDay(), stars: below(1000) })),
        );
      },
    ],
    'import a day for the crowd': [
      1,
      () => {
        const date = recentDay();
        return world.import(crowd.map((repo) => ({ repo, date, stars: below(1000) })));
      },
    ],
    'submit a repository': [
      3,
      () => {
        const [{ account, agent }, repo] = [pick(world.users), pick([...onGitHub, ...onGitHub, ...imported])];
        return world.change(
          [repo],
          ({ submitters }) => submitters.add(account.id),
          () =>
            agent
              .post('/api/v1/repos')
              .send({ repo })
              .ok(({ status }) => status < 300),
        );
      },
    ],
    curate: [
      7,
      () => {
        const { fullName, project } = pick(knownRepos());
        if (!project) {
          const type = pick(types);
          const create = () =>
            world.admin().post('/api/v1/projects').send({ repo: fullName, type }).expect(201);
          return world.change(
            [fullName],
            (repo) => (repo.project = { id: '', type, categoryCode: null, status: 'active' }),
            create,
          );
        }
        const status = project.status === 'hidden' ? pick(projectStatusSchema.options) : 'hidden';
        const edit = pick([
          { status },
          { status },
          { type: pick(types) },
          { categoryCode: pick([...categories, null]) },
        ]);
        return world.change(
          [fullName],
          () => Object.assign(project, edit),
          () => world.admin().patch(`/api/v1/projects/${project.id}`).send(edit).expect(200),
        );
      },
    ],
    'edit a filter': [
      2,
      () => {
        // The first subscription is never rewound, so nothing hides a gap in it.
        const subscriber = pick(world.subscribers.slice(1));
        subscriber.filters = filter();
        return subscriber.user.agent.patch(subscriber.path).send({ filters: subscriber.filters }).expect(200);
      },
    ],
    recover: [
      1,
      () => {
        const { user, path } = pick(world.subscribers.slice(1));
        return user.agent
          .post(`${path}/recover`)
          .send({ since: `${recentDay()}T00:00:00Z` })
          .expect(200);
      },
    ],
    'change a receiver': [
      6,
      () =>
        pick(world.subscribers).receiver.behave(
          pick(['accepts', 'accepts', 'fails', 'forgets', 'holds', 'holds']),
        ),
    ],
    'keep events back': [1, () => (world.events.keepsBack = true)],
    'hand events over, shuffled and repeated': [
      3,
      () => {
        const { events } = world;
        events.keepsBack = false;
        // How many events there are depends on timing, so they get dice of their own.
        const own = createDice(below(1e9));
        return world.handOver(
          own.shuffle([...events.kept.splice(0), ...own.some(events.sent.slice(-40), 4)]),
        );
      },
    ],
    'restart the dispatcher': [1, () => world.restartDispatcher()],
  };
  const deck = Object.entries(steps).flatMap(([name, [weight, step]]) =>
    range(weight).map(() => ({ name, step })),
  );

  /** Every kind of step, as often as its weight, in a random order. */
  async function playDeck(log: string[]) {
    for (const { name, step } of dice.shuffle(deck)) {
      log.push(name);
      await step();
      world.clock.advance(200);
    }
  }

  return { setUp, playDeck };
}
