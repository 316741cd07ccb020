import type { RouteOutput } from '@sluice/contracts/core';
import { maxApiDescriptionLength, type approvalRoutes } from '@sluice/contracts/public';
import { z } from 'zod';
import { spellingOf } from './exact-numbers.ts';
import { operationsOf } from './openapi-servers.ts';
import type { JsonObject } from './read-openapi.ts';

const scalar = z.preprocess((value) => spellingOf(value) ?? value, z.string().trim());
const text = scalar.catch('');

// zod would record a fault for each of a million items before it gave the list up.
const firstItems = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((list) => (Array.isArray(list) ? list.slice(0, 100) : list), z.array(item));

const serverSchema = z.object({
  url: text,
  variables: z.record(z.string(), z.object({ default: scalar })).catch({}),
});

// Suggestions only, so a part of another shape counts as absent.
const headSchema = z.object({
  info: z.object({ title: text, description: text }).catch({ title: '', description: '' }),
  servers: firstItems(serverSchema).catch([]),
  host: text,
  basePath: text,
  schemes: firstItems(z.string()).catch(['https']),
});

const maxUrlLength = 2048;

/** `//host/v2` takes the scheme of the place that served the document. That is unknown, so it gets the safe one. */
function addressOf({ url, variables }: z.infer<typeof serverSchema>): string {
  return url
    .replace(/\{([\w-]+)\}/g, (variable, name: string) =>
      (variables[name]?.default ?? variable).slice(0, maxUrlLength),
    )
    .replace(/^\/\//, 'https://');
}

function firstServerOf({ servers, host, basePath, schemes }: z.infer<typeof headSchema>): string | null {
  if (host !== '') return `${schemes.includes('https') ? 'https' : 'http'}://${host}${basePath}`;
  const server = servers.find(
    (one) => one.url.length <= maxUrlLength && /^(https?|\{\w+\}):\/\//i.test(addressOf(one)),
  );
  return server ? addressOf(server) : null;
}

export type Preview = RouteOutput<typeof approvalRoutes.previewOpenapi>;

export function previewOpenapi(document: JsonObject): Preview {
  const head = headSchema.parse(document);
  const name = head.info.title.slice(0, 200).toWellFormed();
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return {
    name,
    slug: words.join('-').slice(0, 64),
    description: head.info.description.slice(0, maxApiDescriptionLength).toWellFormed(),
    upstream: firstServerOf(head)?.slice(0, maxUrlLength).toWellFormed() ?? null,
    operationCount: operationsOf(document).length,
  };
}
