import type { Language } from '@sluice/contracts/core';
import {
  deliveryRoutes,
  generalEventListSchema,
  generalEventSchema,
  type GeneralEvent,
} from '@sluice/contracts/public';
import { retryDeadlock } from '@sluice/database';
import { createBatcher, handle, parseInput, parseJson, type RouteHandler } from '@sluice/service-kit';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { createFairPool } from '../fair-pool.ts';
import { enqueueMessages, repeatKeyOf, type NewMessage, type Receipt } from '../queue/enqueue-messages.ts';
import { publishedMessage } from './event-message.ts';
import { elementsOf, memberOf } from './json-spans.ts';

const eventSchema = z.compile(generalEventSchema, { strict: true });
const listSchema = z.compile(generalEventListSchema, { strict: true });

function messagesOf(body: Buffer, accountId: string, occurredAt: string, language: Language): NewMessage[] {
  const { text, value } = parseJson(body, (json): { text: string; value: unknown } => ({
    text: json,
    value: JSON.parse(json),
  }));

  function messageOf(
    { id, type, audience }: GeneralEvent,
    eventJson: string,
    path?: PropertyKey[],
  ): NewMessage {
    const repeatKey = id === undefined ? undefined : repeatKeyOf('account', accountId, id);
    return publishedMessage({ type, audience, occurredAt, repeatKey }, eventJson, path);
  }

  if (typeof value !== 'object' || value === null || !('events' in value))
    return [messageOf(parseInput(eventSchema, value, language), text)];
  const { events } = parseInput(listSchema, value, language);
  const texts = elementsOf(memberOf(text, 'events'));
  return events.map((event, index) => messageOf(event, texts[index] ?? '', ['events', index]));
}

type Accept = (messages: NewMessage[]) => Promise<Receipt[]>;

const maxBatchBytes = 2 * 1024 * 1024;
/** However small, an event costs about as much to queue as one of this size. */
const leastEventBytes = 1024;

const bytesOf = (messages: NewMessage[]): number =>
  messages.reduce((sum, { body }) => sum + Math.max(body.length, leastEventBytes), 0);

export function publishEventsRoute({ database, payloads, clock, settings }: Dependencies): RouteHandler {
  const connections = createFairPool(Math.floor(settings.DATABASE_POOL_SIZE / 2));

  /** An account's requests that arrive during one commit share the next. No other account waits for it. */
  function createAccept(accountId: string): Accept {
    return createBatcher<NewMessage[], Receipt[]>({
      maxItems: 128,
      maxConcurrent: 1,
      share: { keyOf: () => accountId, weightOf: bytesOf, maxWeight: maxBatchBytes },
      async run(requests) {
        const receipts = await connections.run(accountId, 1, () =>
          retryDeadlock(() => enqueueMessages(database, payloads, accountId, requests.flat(), clock.now())),
        );
        return requests.map(({ length }) => receipts.splice(0, length));
      },
    });
  }

  const byAccount = new LRUCache<string, Accept>({ max: 10_000, memoMethod: createAccept });

  return handle(
    deliveryRoutes.publishEvents,
    async ({ body, caller, language }) => {
      const accept = byAccount.memo(caller.accountId);
      const events = await accept(messagesOf(body, caller.accountId, clock.now().toISOString(), language));
      return { accepted: events.filter(({ duplicate }) => !duplicate).length, events };
    },
    { queuesItself: true },
  );
}
