import { createHash } from 'node:crypto';
import type { RankingPush } from '@sluice/contracts/public';
import { startReceiver } from '@sluice/testkit';

/** `forgets` stores a body and then fails, so it comes again. `holds` stores it and answers at the next change. */
export type Behaviour = 'accepts' | 'fails' | 'forgets' | 'holds';

/** A receiver as the manual describes it: it drops repeated event ids, and upserts rows. */
export async function startUpsertingReceiver(onNewBody: (push: RankingPush) => void) {
  const rows = new Map<string, Map<string, string>>();
  const digests = new Map<string, string>();
  const stored = new Set<string>();
  const faults: string[] = [];
  const held: (() => void)[] = [];
  let behaviour: Behaviour = 'accepts';

  function upsert(push: RankingPush): void {
    for (const entry of push.repos) {
      const ofRepo = rows.get(entry.repoId) ?? new Map<string, string>();
      for (const row of entry[push.cadence] ?? [])
        ofRepo.set(row.period.slice(0, 10), `${row.totalStars} ${row.deltaStars}`);
      rows.set(entry.repoId, ofRepo);
    }
  }

  const receiver = await startReceiver(({ body }, response) => {
    receiver.requests.length = 0;
    const push: RankingPush = JSON.parse(body.toString());
    const digest = createHash('sha256').update(body).digest('hex');
    if (!digests.has(push.eventId)) onNewBody(push);
    else if (digests.get(push.eventId) !== digest) faults.push(`${push.eventId} named two bodies`);
    digests.set(push.eventId, digest);
    if (body.length > 2_000_000 || push.repos.length > 1000) faults.push(`${push.eventId} is too large`);

    if (behaviour !== 'fails' && !stored.has(push.eventId)) {
      stored.add(push.eventId);
      upsert(push);
    }
    if (behaviour === 'holds') held.push(() => response.end());
    else response.writeHead(behaviour === 'accepts' ? 200 : 500).end();
  });

  return {
    url: receiver.url,
    rows,
    faults,
    close: () => receiver.close(),
    isHolding: () => held.length > 0,
    behave(next: Behaviour) {
      behaviour = next;
      for (const answer of held.splice(0)) answer();
    },
  };
}
