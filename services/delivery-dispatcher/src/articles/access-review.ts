import { deliveryDisabled } from '@sluice/contracts/events';
import { findScopeHolders } from '@sluice/contracts/internal';
import { createWorker, type Worker } from '@sluice/service-kit';
import type { Dependencies } from '../dependencies.ts';
import { lockEndpoints, restartEndpoints } from '../queue/lock-endpoints.ts';
import { articleScope, articleTypesMatching } from './article-access.ts';

const pollMs = 60_000;

const selectUndecided = `
  SELECT endpoints.id, endpoints.account_id AS "accountId" FROM endpoints JOIN subscriptions ON endpoint_id = endpoints.id
  WHERE gets_articles IS NULL AND mode IS NULL LIMIT 1000`;

const decide = `
  WITH decided AS (
    UPDATE endpoints SET gets_articles = account_id = ANY ($2) WHERE id = ANY ($1) AND gets_articles IS NULL
    RETURNING id, gets_articles
  )
  SELECT endpoint_id AS "endpointId", subscriptions.id AS "subscriptionId", account_id AS "accountId", name,
    event_types AS "eventTypes"
  FROM decided JOIN subscriptions ON endpoint_id = decided.id WHERE NOT gets_articles`;

interface Refused {
  endpointId: number;
  subscriptionId: string;
  accountId: string;
  name: string;
  eventTypes: string[];
}

/**
 * Decides about subscriptions whose types were set by a release that did not ask for the scope. One keeps its articles
 * if its account has a live key that may read them; otherwise its owner is told.
 */
export function createAccessReview({ database, peers, outbox, clock, logger }: Dependencies): Worker {
  async function run(): Promise<number> {
    const undecided = await database.query<{ id: number; accountId: string }>(selectUndecided);
    if (undecided.length === 0) return pollMs;
    const ids = undecided.map(({ id }) => id);
    const accountIds = [...new Set(undecided.map(({ accountId }) => accountId))];
    const holders = await peers.call(findScopeHolders, { body: { ids: accountIds, scope: articleScope } });
    await database.transaction(async (sql) => {
      await lockEndpoints(sql, ids);
      const refused = await sql.query<Refused>(decide, [ids, holders.ids]);
      await restartEndpoints(
        sql,
        refused.map(({ endpointId }) => endpointId),
        clock.now(),
      );
      const notices = refused
        .filter(({ eventTypes }) => articleTypesMatching(eventTypes).length > 0)
        .map(({ subscriptionId, accountId, name }) => ({
          subscriptionId,
          accountId,
          name,
          reason: 'articles_withheld' as const,
        }));
      await outbox.add(sql, deliveryDisabled, notices);
    });
    return 0;
  }

  return createWorker({ name: 'article access review', clock, logger, run });
}
