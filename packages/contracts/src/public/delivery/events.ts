import { z } from 'zod';
import { defineRoute, idSchema } from '../../core/index.ts';

export const maxEventBytes = 256 * 1024;
export const maxEventsPerRequest = 1000;

const typeName = String.raw`[\w:-]+(\.[\w:-]+)*`;

/** Types that only Sluice sends, so that no publisher can pass for it. */
const platformType =
  /^(data\.updated|subscription\.test|repo\.(registered|published)|article\.(created|updated))$/i;

export const eventTypePatternSchema = z
  .string()
  .max(128)
  .regex(
    new RegExp(String.raw`^(${typeName}(\.\*)?|\*)$`),
    'must be a name like order.paid, a prefix like order.*, or *',
  )
  .refine((type) => type !== 'data.updated', 'goes to subscriptions made with scopes, not eventTypes')
  .refine(
    (type) => !/^repo\.(registered|published)$/.test(type),
    "goes only to a registration's callbackUrl",
  );

export const generalEventSchema = z
  .strictObject({
    id: idSchema.optional().describe('Yours. A repeat within 30 days is accepted and not delivered again.'),
    type: z
      .string()
      .max(128)
      .regex(new RegExp(`^${typeName}$`), 'must be letters, digits, _, - and :, in parts joined by dots')
      .refine((type) => !platformType.test(type), "is one of the platform's own types"),
    audience: z.union([z.literal('all'), z.strictObject({ accountId: idSchema })], {
      error: 'must be "all" or {"accountId": "…"}',
    }),
    data: z
      .unknown()
      .refine((data) => data !== undefined, 'is required')
      .describe('Any JSON. Subscribers get it character for character.'),
  })
  .meta({ id: 'GeneralEvent' });

export const generalEventListSchema = z.strictObject({
  events: z.array(generalEventSchema).min(1).max(maxEventsPerRequest),
});

export type GeneralEvent = z.infer<typeof generalEventSchema>;

export const generalEventRoutes = {
  publishEvents: defineRoute({
    service: 'delivery-dispatcher',
    method: 'POST',
    path: '/api/v1/events',
    tag: 'Events',
    summary: 'Publish one event or several to push subscribers',
    description: 'Up to 256 KiB an event and 1 MiB a request. All are stored before the answer, or none.',
    access: 'events:publish',
    body: z.union([generalEventSchema, generalEventListSchema]),
    bodyMode: 'raw',
    maxBodyBytes: 1024 * 1024,
    responses: {
      202: z.object({
        accepted: z.int().describe('How many were new.'),
        events: z.array(z.object({ eventId: z.string(), duplicate: z.boolean() })),
      }),
    },
  }),
};
