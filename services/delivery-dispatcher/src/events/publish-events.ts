import type { Language } from '@sluice/contracts/core';
import {
  deliveryRoutes,
  generalEventListSchema,
  generalEventSchema,
  type GeneralEvent,
} from '@sluice/contracts/public';
import { createBatcher, handle, parseInput, parseJson, type RouteHandler } from '@sluice/service-kit';
import { z } from 'zod';
import type { Dependencies } from '../dependencies.ts';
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

export function publishEventsRoute({ database, payloads, clock }: Dependencies): RouteHandler {
  // Requests that arrive during one commit share the next.
  const accept = createBatcher<NewMessage[], Receipt[]>({
    maxItems: 128,
    maxConcurrent: 1,
    async run(requests) {
      const receipts = await enqueueMessages(database, payloads, requests.flat(), clock.now());
      return requests.map(({ length }) => receipts.splice(0, length));
    },
  });

  return handle(
    deliveryRoutes.publishEvents,
    async ({ body, caller, language }) => {
      const events = await accept(messagesOf(body, caller.accountId, clock.now().toISOString(), language));
      return { accepted: events.filter(({ duplicate }) => !duplicate).length, events };
    },
    { queuesItself: true },
  );
}
