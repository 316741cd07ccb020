import { z } from 'zod';
import { idSchema } from '../core/index.ts';
import { defineEvent } from './event.ts';

/** A message that a service could not use. The whole message stays in that service's `dead_letters` table. */
export const deadLettered = defineEvent({
  topic: 'dead.letter',
  data: z.object({
    deadLetterId: idSchema,
    service: z.string(),
    topic: z.string(),
    reason: z.string(),
    /** The message, cut at 64 Ki characters. */
    value: z.string(),
  }),
  keyOf: (letter) => letter.topic,
});
