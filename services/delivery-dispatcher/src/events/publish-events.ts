import type { Language } from '@sluice/contracts/core';
import {
  deliveryRoutes,
  generalEventListSchema,
  generalEventSchema,
  type GeneralEvent,
} from '@sluice/contracts/public';
import { retryDeadlock } from '@sluice/database';
import {
  ApiError,
  createBatcher,
  currentSpan,
  elementsOf,
  handle,
  memberOf,
  parseInput,
  pause,
  type RouteHandler,
} from '@sluice/service-kit';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { unknownAudience, type NamedAudience } from '../accounts/account-check.ts';
import type { Dependencies } from '../dependencies.ts';
import type { EventData } from '../event-types/event-schemas.ts';
import { createFairPool } from '../fair-pool.ts';
import { enqueueMessages, repeatKeyOf, type NewMessage, type Receipt } from '../queue/enqueue-messages.ts';
import { refusalOfBroadcasts } from './broadcast-limit.ts';
import { eventMessage, parseKeepingText, publishedData } from './event-message.ts';
import { createFanOutPace, restMsPerRow } from './fan-out-pace.ts';
import { findReusedKeys, keyedBodyOf, type KeyedBody } from './idempotency-keys.ts';

const eventSchema = z.compile(generalEventSchema, { strict: true });
const listSchema = z.compile(generalEventListSchema, { strict: true });

interface Publication {
  messages: NewMessage<NamedAudience>[];
  /** How many of them are for all customers. */
  broadcasts: number;
  isList: boolean;
  keyed: KeyedBody | undefined;
}

type SentEvent = Omit<GeneralEvent, 'data'> & EventData;

function parseEvents(body: Buffer, language: Language): SentEvent[] {
  const { text, value } = parseKeepingText(body);

  function sentEvent(event: GeneralEvent, eventJson: string, path: PropertyKey[]): SentEvent {
    const { id, type, audience } = event;
    return { id, type, audience, path, dataJson: publishedData(event, eventJson, path) };
  }

  if (typeof value !== 'object' || value === null || !('events' in value))
    return [sentEvent(parseInput(eventSchema, value, language), text, [])];
  const { events } = parseInput(listSchema, value, language);
  const texts = elementsOf(memberOf(text, 'events'));
  return events.map((event, index) => sentEvent(event, texts[index] ?? '', ['events', index]));
}

function publicationOf(
  events: SentEvent[],
  publisherId: string,
  keyed: KeyedBody | undefined,
  occurredAt: string,
): Publication {
  const traceparent = currentSpan()?.traceparent;
  const messages = events.map(({ id, type, audience, dataJson }, index) => {
    const repeatKey =
      id === undefined ? keyed && keyed.repeatKeyStem + index : repeatKeyOf('account', publisherId, id);
    // An id may hold what PostgreSQL cannot.
    const ownId = id?.toWellFormed().replaceAll('\0', '\uFFFD');
    return eventMessage({ type, audience, occurredAt, repeatKey, publisherId, ownId, traceparent }, dataJson);
  });
  const broadcasts = events.filter(({ audience }) => audience === 'customers').length;
  return { messages, broadcasts, isList: events.some(({ path }) => path.length > 0), keyed };
}

type Accept = (publication: Publication) => Promise<Receipt[]>;

const maxBatchBytes = 2 * 1024 * 1024;
/** However small, an event costs about as much to queue as one of this size. */
const leastEventBytes = 1024;

/** A broadcast may be a great many deliveries, so it ends its batch. */
const bytesOf = ({ messages, broadcasts }: Publication): number =>
  messages.reduce(
    (sum, { body }) => sum + Math.max(body.length, leastEventBytes),
    broadcasts * maxBatchBytes,
  );

export function publishEventsRoute(dependencies: Dependencies): RouteHandler {
  const { database, payloads, clock, settings, findAudiences, eventSchemas } = dependencies;
  const connections = createFairPool(Math.floor(settings.DATABASE_POOL_SIZE / 2));
  const fanOutPace = createFanOutPace(dependencies.timeShare);

  async function enqueue(accountId: string, messages: NewMessage[]): Promise<Receipt[]> {
    const queued = await retryDeadlock(() =>
      enqueueMessages(database, payloads, accountId, messages, clock.now(), restMsPerRow),
    );
    fanOutPace.book(accountId, queued);
    return queued.receipts;
  }

  /** A request that is refused stores nothing, and does not disturb the others. */
  async function store(accountId: string, publications: Publication[]): Promise<(Receipt[] | Error)[]> {
    const refusals = new Map<Publication, Error>();
    const remaining = (): Publication[] => publications.filter((one) => !refusals.has(one));

    const audienceOf = await findAudiences(
      publications.flatMap(({ messages }) => messages.map(({ audience }) => audience)),
      accountId,
    );
    const addressed = new Map<Publication, NewMessage[]>();
    for (const one of publications) {
      const found: NewMessage[] = [];
      for (const message of one.messages) {
        const audience = audienceOf(message.audience);
        if (audience) found.push({ ...message, audience });
        else if (!refusals.has(one))
          refusals.set(one, unknownAudience(message.audience, one.isList ? `events[${found.length}].` : ''));
      }
      addressed.set(one, found);
      const tooMany = one.broadcasts > 1 && (await refusalOfBroadcasts(database, accountId, one.broadcasts));
      if (tooMany) refusals.set(one, tooMany);
    }
    const reused = await findReusedKeys(
      database,
      remaining().flatMap(({ keyed }) => keyed ?? []),
      clock.now(),
    );
    for (const one of publications)
      if (one.keyed && reused.has(one.keyed)) refusals.set(one, new ApiError('idempotency_key_reused'));

    const messages = remaining().flatMap((one) => addressed.get(one) ?? []);
    const receipts = messages.length === 0 ? [] : await enqueue(accountId, messages);
    return publications.map((one) => refusals.get(one) ?? receipts.splice(0, one.messages.length));
  }

  /** An account's requests that arrive during one commit share the next. No other account waits for it. */
  function createAccept(accountId: string): Accept {
    return createBatcher<Publication, Receipt[]>({
      maxItems: 128,
      maxConcurrent: 1,
      share: { keyOf: () => accountId, weightOf: bytesOf, maxWeight: maxBatchBytes },
      async run(publications) {
        await pause(fanOutPace.restMs(accountId));
        return connections.run({ accountId, customerId: null }, 1, () => store(accountId, publications));
      },
    });
  }

  const byAccount = new LRUCache<string, Accept>({ max: 10_000, memoMethod: createAccept });

  return handle(
    deliveryRoutes.publishEvents,
    async ({ body, caller: { accountId }, language, request }) => {
      const header = request.headers['idempotency-key'];
      const keyed = header === undefined ? undefined : keyedBodyOf(String(header), accountId, body);
      const sent = parseEvents(body, language);
      await eventSchemas.checkEvents(accountId, sent);
      const publication = publicationOf(sent, accountId, keyed, clock.now().toISOString());
      const events = await byAccount.memo(accountId)(publication);
      return { accepted: events.filter(({ duplicate }) => !duplicate).length, events };
    },
    { queuesItself: true },
  );
}
