import { z } from 'zod';
import { idSchema, positiveInt } from '../core/index.ts';
import { defineEvent } from './event.ts';

export const deliveryRequested = defineEvent({
  topic: 'delivery.requested',
  data: z.object({ subscriptionId: idSchema, runNumber: positiveInt }),
  keyOf: (request) => request.subscriptionId,
});

/** The owner of a push subscription must be told: it was disabled, events failed, or articles are left out. */
export const deliveryDisabled = defineEvent({
  topic: 'delivery.disabled',
  data: z.object({
    subscriptionId: idSchema,
    accountId: idSchema,
    name: z.string(),
    reason: z.enum(['too_many_failures', 'events_expired', 'articles_withheld']),
    /** With `events_expired`: they used up their attempts. The first release would refuse a new reason. */
    outOfAttempts: z.boolean().optional(),
  }),
  keyOf: (notice) => notice.subscriptionId,
});

/** The only topic that other teams may write. Its messages are events as `POST /events` takes them. */
export const eventPublishedTopic = 'event.published';
