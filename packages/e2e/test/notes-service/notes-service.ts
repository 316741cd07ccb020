import { defineRoute, idParams, pageFields } from '@sluice/contracts/core';
import { defineEvent } from '@sluice/contracts/events';
import { pageNewestFirst } from '@sluice/database';
import { consume } from '@sluice/messaging';
import { defineService } from '@sluice/service-host';
import { ApiError, handle, newId } from '@sluice/service-kit';
import { z } from 'zod';

const note = z.object({ id: z.string(), text: z.string() });
const common = { service: 'radar', summary: 'Notes', access: 'repos:read', path: '/api/v1/notes' } as const;
export const noteAdded = defineEvent({ topic: 'article.changed', data: note, keyOf: () => 'notes' });

const addNote = defineRoute({
  ...common,
  method: 'POST',
  body: z.strictObject({ text: z.string(), extra: z.unknown().optional() }),
  responses: { 201: note },
});
const listNotes = defineRoute({
  ...common,
  method: 'GET',
  query: z.object(pageFields()),
  responses: { 200: z.object({ rows: z.array(note), nextCursor: z.string().nullable() }) },
});
const holdNote = defineRoute({
  ...common,
  method: 'GET',
  path: '/api/v1/notes/{id}',
  params: idParams,
  responses: { 200: note },
});

/** The smallest service that uses every shared part: routes, the outbox, a consumer and a job. */
export function notesService(hooks = {}) {
  return defineService({
    name: 'radar',
    schema: 'notes',
    migrations: new URL('migrations/notes/', import.meta.url),
    settings: z.object({}),
    create: ({ database, outbox }) => ({
      routes: [
        handle(
          addNote,
          (call) =>
            database.transaction(async (sql) => {
              const added = { id: newId('note'), text: call.body.text };
              await sql.query('INSERT INTO notes VALUES ($1, $2)', [added.id, added.text]);
              await outbox.add(sql, noteAdded, [added], call);
              if (added.text === 'roll back') throw new ApiError('forbidden');
              return added;
            }),
          { authorize: async (call) => hooks.authorize?.(call) },
        ),
        handle(listNotes, ({ query }) =>
          pageNewestFirst(query, ({ where, take }) =>
            database.query('SELECT * FROM notes WHERE id < $1 ORDER BY id DESC LIMIT $2', [
              where.id?.lt ?? '~',
              take,
            ]),
          ),
        ),
        handle(holdNote, async ({ params }) => ({ id: params.id, text: await hooks.hold() })),
      ],
      consumers: [
        consume(noteAdded, async (events) => {
          hooks.onEvents?.(events);
          await database.query(
            'INSERT INTO heard (text, request_id) SELECT * FROM unnest($1::text[], $2::text[])',
            [events.map(({ data }) => data.text), events.map(({ requestId }) => requestId)],
          );
        }),
      ],
      jobs: [
        {
          name: 'midnight',
          schedule: '0 0 * * *',
          run: (now) => database.query('INSERT INTO job_runs VALUES ($1)', [now]),
        },
      ],
    }),
  });
}
