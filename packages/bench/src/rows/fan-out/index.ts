import { readFileSync } from 'node:fs';
import { createClient } from '@sluice/client';
import { request } from 'undici';
import { startProgram } from '../../harness/program.ts';
import type { Row, RowContext, RunningSide } from '../../harness/row.ts';
import { startSluice } from '../../harness/sluice.ts';
import { repoName, syntheticHistory } from './synthetic-history.ts';
import { repoCount, startFanOutReceiver, subscriptionCount, type FanOutReceiver } from './receiver.ts';

/** By case, how many accounts have a submission of their own, and so a body that no other shares. */
const submitterCounts = {
  'all owed the same bytes': 0,
  'one account in ten with a submission': subscriptionCount / 10,
};

/** A round is one run that publishes a changed day of every repository. Each subscription has its own account. */
async function startSluiceSide(
  context: RowContext,
  receiver: FanOutReceiver,
  submitterCount: number,
): Promise<RunningSide> {
  const allowed = { SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.1' };
  const { stack, adminKey, pids } = await startSluice(
    context,
    ['gateway', 'radar', 'delivery-dispatcher'],
    allowed,
  );
  const admin = createClient({ baseUrl: stack.url, key: adminKey });
  let revision = 0;
  const changeDay = (): Promise<unknown> =>
    admin.importHistory({ csv: syntheticHistory(repoCount, 1, revision++) });
  await changeDay();

  async function subscribe(index: number): Promise<void> {
    const name = `synthetic-${index}`;
    const { id: accountId } = await admin.createAccount({ body: { name, email: `${name}@sluice.test` } });
    const { secret } = await admin.createKey({
      body: { accountId, name, scopes: ['subscriptions:write', 'repos:write'] },
    });
    const own = createClient({ baseUrl: stack.url, key: secret });
    if (index < submitterCount) await own.registerRepo({ body: { repo: repoName(index) } });
    await own.createSubscription({
      body: { name, callbackUrl: `${receiver.url}/${index}`, scopes: ['repos.stats', 'repos.metadata'] },
    });
  }
  for (let first = 0; first < subscriptionCount; first += 10) {
    await Promise.all(Array.from({ length: 10 }, (_, offset) => subscribe(first + offset)));
  }

  return {
    pids,
    async run(seconds) {
      const run = await receiver.runRounds(seconds, changeDay, () => admin.startRun());
      const status = readFileSync(
        `/proc/${stack.replicasOf('delivery-dispatcher')[0]?.pid()}/status`,
        'utf8',
      );
      const peakMegabytes = Math.round(Number(/^VmHWM:\s+(\d+)/m.exec(status)?.[1]) / 1024);
      console.error(
        `bodies of ${receiver.sample().length} bytes; the dispatcher's peak so far is ${peakMegabytes} MB`,
      );
      return run;
    },
  };
}

async function startBareSide(context: RowContext, receiver: FanOutReceiver): Promise<RunningSide> {
  const poster = await startProgram(context, new URL('bare-poster.ts', import.meta.url), {
    RECEIVER_URL: receiver.url,
  });
  const body = receiver.sample();
  const post = async (): Promise<void> => (await request(poster.url, { method: 'POST', body })).body.dump();
  return { pids: () => [poster.pid], run: (seconds) => receiver.runRounds(seconds, async () => {}, post) };
}

export const fanOutRow: Row = {
  name: 'fan-out',
  summary: 'one run pushed to 1,000 subscriptions of 1,000 repositories, from its start to the last receipt',
  async prepare(context) {
    const receiver = await startFanOutReceiver(context);
    return Object.entries(submitterCounts).map(([name, submitterCount]) => ({
      name,
      unit: 'pushes',
      sides: [
        { name: 'Sluice', start: () => startSluiceSide(context, receiver, submitterCount) },
        {
          name: 'signing and posting ready bytes',
          target: 0.4,
          start: () => startBareSide(context, receiver),
        },
      ],
    }));
  },
};
