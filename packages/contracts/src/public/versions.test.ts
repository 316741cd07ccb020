import { expect, test } from '@jest/globals';
import { z } from 'zod';
import type { Route } from '../core/index.ts';
import { publicRoutes } from './index.ts';

const routes = Object.entries<Route>(publicRoutes);

function versionIn(schema: z.ZodType | undefined, io: 'input' | 'output') {
  const { properties, required, $ref, $defs } = z.toJSONSchema(schema ?? z.object({}), {
    io,
    unrepresentable: 'any',
  });
  const named = $defs?.[$ref?.split('/').at(-1) ?? ''];
  if (!(named?.properties ?? properties)?.['version']) return 'absent';
  return (named?.required ?? required)?.includes('version') ? 'required' : 'optional';
}

test.each(routes.filter(([, { method }]) => method === 'PATCH'))(
  '%s takes a version, can refuse a stale one, and has a read that gives the current one',
  (_name, edit) => {
    const read = routes.find(([, { method, path }]) => method === 'GET' && path === edit.path)?.[1];
    expect({
      body: versionIn(edit.body, 'input'),
      answer: versionIn(edit.responses[200], 'output'),
      read: versionIn(read?.responses[200], 'output'),
      errors: edit.errors,
    }).toEqual({
      body: 'optional',
      answer: 'required',
      read: 'required',
      errors: expect.arrayContaining(['stale_version']),
    });
  },
);
