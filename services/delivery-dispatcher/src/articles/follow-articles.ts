import { articleChanged, articleChangesKeptMs } from '@sluice/contracts/events';
import {
  findListedChanges,
  listArticleChanges,
  lookUpArticles,
  type ListedArticleChange,
} from '@sluice/contracts/internal';
import { execute, queryRow, queryRows, sql } from '@sluice/database';
import { consume, type Consumer } from '@sluice/messaging';
import {
  createReconciler,
  inChunks,
  isUnavailable,
  unlessRouteMissing,
  type Worker,
} from '@sluice/service-kit';
import { z } from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { eventMessage } from '../events/event-message.ts';
import {
  enqueueMessages,
  hasSubscribers,
  repeatKeyOf,
  type Audience,
  type NewMessage,
} from '../queue/enqueue-messages.ts';
import { articleTypes } from './article-access.ts';

const articlesPerLookUp = 50;

type Change = Pick<ListedArticleChange, 'eventId' | 'change' | 'occurredAt'>;

// By the event's own id, which is never given twice. A position or a version would be, after a restore.
const keyOf = ({ eventId }: Change): string => repeatKeyOf('article', eventId);

function messageOf(change: Change, audience: Audience, json: string, traceparent?: string): NewMessage {
  const type = `article.${change.change}`;
  return eventMessage(
    { type, audience, occurredAt: change.occurredAt, repeatKey: keyOf(change), traceparent },
    json,
  );
}

export function consumeArticles({ database, payloads, peers, clock }: Dependencies): Consumer {
  const startedMs = clock.nowMs();

  /** Services are stopped for a restore, so only an event from before the start can be from after its backup. */
  function isDoubtful(occurredAt: string): boolean {
    const ms = Date.parse(occurredAt);
    return ms < startedMs && ms > clock.nowMs() - articleChangesKeptMs;
  }

  /** Those that ingest does not vouch for. If it is away that is all of them, and the reconciler pushes the real ones. */
  async function findUnconfirmed(allIds: string[]): Promise<Set<string>> {
    const unconfirmed = new Set(allIds);
    try {
      for (const eventIds of inChunks(allIds, 1000)) {
        const listed = await unlessRouteMissing(peers.call(findListedChanges, { body: { eventIds } }));
        for (const id of listed?.eventIds ?? eventIds) unconfirmed.delete(id);
      }
    } catch (error) {
      if (!isUnavailable(error)) throw error;
    }
    return unconfirmed;
  }

  return consume(articleChanged, async (events) => {
    if (await hasSubscribers(database, articleTypes)) {
      const doubtful = events.filter(({ occurredAt, data }) => data.listed && isDoubtful(occurredAt));
      const unconfirmed = await findUnconfirmed(doubtful.map(({ id }) => id));
      const messages = events
        .filter(({ id }) => !unconfirmed.has(id))
        .map(({ id, occurredAt, traceparent, data }) =>
          messageOf({ eventId: id, change: data.change, occurredAt }, 'all', data.articleJson, traceparent),
        );
      await enqueueMessages(database, payloads, 'article', messages, clock.now());
    } else {
      await execute(
        database,
        sql`UPDATE article_position SET unwanted_through = greatest(unwanted_through, ${events.at(-1)?.occurredAt})`,
      );
    }
  });
}

/** Pushes the changes whose events never came, with the article as it is now, to those who had subscribed by then. */
export function createArticleReconciler(dependencies: Dependencies): Worker {
  const { database, payloads, peers, clock } = dependencies;
  // A change is compared a pass after it was first seen, which gives its event the time to come.
  let seenThrough = 0;

  async function findMissed(changes: ListedArticleChange[]): Promise<ListedArticleChange[]> {
    const keys = changes.map(keyOf);
    const instants = changes.map(({ occurredAt }) => occurredAt);
    const rows = await queryRows(
      database,
      z.object({ key: z.string() }),
      sql`
      SELECT key FROM unnest(${keys}::text[], ${instants}::timestamptz[]) AS change (key, at)
      WHERE at > (SELECT coalesce(unwanted_through, '-infinity') FROM article_position)
        AND (SELECT id FROM messages WHERE repeat_key = key) IS NULL`,
    );
    const missed = new Set<string | undefined>(rows.map(({ key }) => key));
    return changes.filter((_change, index) => missed.has(keys[index]));
  }

  async function push(changes: ListedArticleChange[]): Promise<number> {
    const { articles } = await peers.call(lookUpArticles, {
      body: { ids: changes.map(({ articleId }) => articleId) },
    });
    const texts = new Map(articles.map(({ id, json }) => [id, json]));
    const messages = changes.flatMap((change) => {
      const json = texts.get(change.articleId);
      return json === undefined ? [] : [messageOf(change, { subscribedBy: change.occurredAt }, json)];
    });
    const { receipts } = await enqueueMessages(database, payloads, 'article', messages, clock.now());
    return receipts.filter(({ duplicate }) => !duplicate).length;
  }

  return createReconciler(dependencies, {
    kind: 'articles',
    async run(repaired, signal) {
      for (;;) {
        const { after } = await queryRow(
          database,
          z.object({ after: z.number() }),
          sql`SELECT checked_through AS after FROM article_position`,
        );
        const body = { after, through: seenThrough };
        const page = await unlessRouteMissing(peers.call(listArticleChanges, { body }));
        const last = page?.changes.at(-1);
        if (!page || !last) {
          seenThrough = page?.newestPosition ?? seenThrough;
          return;
        }
        const isWanted = await hasSubscribers(database, articleTypes);
        for (const changes of inChunks(isWanted ? await findMissed(page.changes) : [], articlesPerLookUp)) {
          signal.throwIfAborted();
          repaired(await push(changes));
        }
        // A promoted standby may lack the changes that were seen, and gives their positions out again.
        const position = isWanted ? last.position : Math.min(seenThrough, page.newestPosition);
        await execute(
          database,
          sql`UPDATE article_position SET checked_through = greatest(checked_through, ${position})`,
        );
        signal.throwIfAborted();
      }
    },
  });
}
