import { afterEach, expect, test } from '@jest/globals';
import { eventually } from '@sluice/testkit';
import { createDice, stepsOf } from './test/history-steps.ts';
import { startWorld, type World } from './test/history-world.ts';
import { finalRows, matches } from './test/model.ts';

// A seed fixes the steps. How they interleave with runs and sends is up to the machine, and must not matter.
const seeds = (process.env['SLUICE_TEST_SEEDS'] ?? '1').split(',').map(Number);
const rounds = 3;

let world: World;
afterEach(() => world.stop());

function gaps(): string[] {
  return world.subscribers.flatMap(({ user, cadence, filters, receiver }, index) =>
    [...world.repos.values()]
      .filter((repo) => matches(repo, user.account.id, filters))
      .flatMap((repo) => {
        const [expected, held] = [finalRows(repo, cadence, world.today()), receiver.rows.get(repo.id)];
        return [...new Set([...expected.keys(), ...(held?.keys() ?? [])])]
          .filter((period) => expected.get(period) !== held?.get(period))
          .map(
            (period) =>
              `subscription ${index} holds ${held?.get(period)} for ${repo.fullName} ${period}, not ${expected.get(period)}`,
          );
      }),
  );
}

test.each(seeds)(
  'after random history %d, receivers hold every final row and were sent nothing that they could not see',
  async (seed) => {
    // Six days pass, across the end of a month, a year and an ISO week.
    world = await startWorld('2026-12-29');
    const { setUp, playDeck } = stepsOf(world, createDice(seed));
    await setUp();
    for (let round = 0; round < rounds; round += 1) {
      const steps: string[] = [];
      await playDeck(steps);
      await world.settle();
      const faults = [
        ...gaps().slice(0, 10),
        ...world.leaks,
        ...world.subscribers.flatMap(({ receiver }) => receiver.faults),
      ];
      expect(faults.length > 0 ? { round, faults, steps } : 'sound').toBe('sound');
    }
    expect(world.today()).toBe('2027-01-04');
    expect(Math.min(...Object.values(world.seen))).toBeGreaterThan(0);
  },
  600_000,
);

test('a project hidden during a batch is left out of the next segment, and sent whole when it is shown again', async () => {
  world = await startWorld('2026-12-29');
  const names = Array.from({ length: 1002 }, (_, index) => `crowd/r${index}`);
  await world.import(names.map((repo) => ({ repo, date: '2026-12-28', stars: 7, type: 'skill' })));
  const { id, project } = world.repos.get('crowd/r1001') ?? {};
  const setStatus = (status: string) =>
    world.admin().patch(`/api/v1/projects/${project?.id}`).send({ status }).expect(200);
  const { receiver } = await world.subscribe(world.users[0] as World['users'][0], 'daily', {});
  receiver.behave('holds');
  await world.completeRun();
  await eventually(() => expect(receiver.isHolding()).toBe(true));
  await setStatus('hidden');
  receiver.behave('accepts');
  await eventually(() => expect(world.seen.laterSegments).toBe(1));
  expect([receiver.rows.size, receiver.rows.has(id ?? '')]).toEqual([1001, false]);
  await setStatus('active');
  await world.settle();
  expect(receiver.rows.get(id ?? '')).toEqual(new Map([['2026-12-28', '7 null']]));
});
