import type { ServiceContext } from '@sluice/service-host';
import { LRUCache } from 'lru-cache';
import { Counter, Histogram } from 'prom-client';
import { articleTypes } from '../articles/article-access.ts';
import type { LeasedEndpoint } from '../queue/exchange.ts';
import type { Payloads } from '../queue/payloads.ts';
import type { Ending, Ticket } from './lane.ts';
import { targetOf, type Poster, type Target } from './poster.ts';

/** Never rejects. Nothing is sent if `stillWanted` says no once the body is at hand. */
export type MakeAttempt = (
  endpoint: LeasedEndpoint,
  ticket: Ticket,
  stillWanted: () => boolean,
) => Promise<Ending>;

export function createAttempts(context: ServiceContext, payloads: Payloads, poster: Poster): MakeAttempt {
  const { secrets, logger, metrics } = context;
  const targets = new LRUCache<string, Target>({ max: 10_000 });
  const counts = new Counter({
    name: 'sluice_delivery_attempts_total',
    help: 'Push attempts, by outcome: delivered, failed, or not_sent when the receiver was not at fault.',
    labelNames: ['outcome'],
    registers: [metrics],
  });
  const durations = new Histogram({
    name: 'sluice_delivery_attempt_seconds',
    help: 'How long receivers took.',
    buckets: [0.01, 0.05, 0.25, 1, 5, 10],
    registers: [metrics],
  });

  function targetFor(endpoint: LeasedEndpoint): Target {
    const key = `${endpoint.id} ${endpoint.version}`;
    let target = targets.get(key);
    if (!target) targets.set(key, (target = targetOf(endpoint.url, secrets.open(endpoint.sealedSigningKey))));
    return target;
  }

  return async (endpoint, { messageId, bytes }, stillWanted) => {
    async function send(): Promise<Ending> {
      const payload = await payloads.get({ messageId, bytes, accountId: endpoint.accountId });
      if (!stillWanted()) return 'not_sent';
      // It was queued before the subscription lost its articles.
      if (!endpoint.getsArticles && articleTypes.includes(payload.event)) return 'cancelled';
      return poster.post(targetFor(endpoint), payload);
    }

    let ending: Ending = 'not_sent';
    try {
      ending = await send();
    } catch (err) {
      if (stillWanted()) logger.error({ err, endpointId: endpoint.id }, 'a push could not be sent');
    }
    const outcome = typeof ending === 'string' ? undefined : ending;
    if (outcome) durations.observe(outcome.attempt.durationMs / 1000);
    counts.inc({ outcome: outcome ? (outcome.attempt.error === null ? 'delivered' : 'failed') : 'not_sent' });
    return ending;
  };
}
