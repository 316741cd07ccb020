import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Bilingual } from '@sluice/contracts/core';
import { maxOpenapiBytes } from '@sluice/contracts/public';
import { invalidField } from '@sluice/service-kit';
import { toJson, type Conversion } from './to-json.ts';

export type JsonObject = Record<string, unknown>;

// YAML takes about 200 ms a megabyte, and in embedded mode every call to the gateway shares this event loop.
const maxInlineLength = 64 * 1024;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function refuse(cause: Bilingual): never {
  throw invalidField('openapi', cause);
}

/** A bundle has the thread's file beside it as JavaScript. From the sources, the thread loads it through tsx. */
function startThread(workerData: object): Worker {
  if (!import.meta.url.endsWith('.ts'))
    return new Worker(new URL('to-json.thread.js', import.meta.url), { workerData });
  const from = JSON.stringify(import.meta.url);
  const load = `require('node:module').createRequire(${from})('tsx/cjs/api').require('./to-json.thread.ts', ${from})`;
  return new Worker(load, { eval: true, execArgv: [], workerData });
}

let lastInThread: Promise<unknown> = Promise.resolve();

/** One at a time, so that documents take one core and one parser's memory however many come. */
function toJsonInThread(text: string): Promise<Conversion> {
  const converted = lastInThread.then(async () => {
    const [conversion] = await once(startThread({ text, maxBytes: maxOpenapiBytes }), 'message');
    return conversion;
  });
  lastInThread = converted.then(
    () => {},
    () => {},
  );
  return converted;
}

/** An OpenAPI or Swagger document as a tree of bounded size that shares nothing with the input. */
export async function readOpenapi(input: string | JsonObject): Promise<JsonObject> {
  const isLongText = typeof input === 'string' && input.length > maxInlineLength;
  const conversion = isLongText ? await toJsonInThread(input) : toJson(input, maxOpenapiBytes);
  if ('refusal' in conversion) refuse(conversion.refusal);
  const document: unknown = JSON.parse(conversion.json);
  const field = isObject(document) && ['openapi', 'swagger'].find((name) => name in document);
  const version = field ? document[field] : undefined;
  if (!field || (typeof version !== 'string' && typeof version !== 'number')) {
    refuse({
      en: 'has no "openapi" or "swagger" version at its top',
      zh: '顶层缺少 openapi 或 swagger 版本字段',
    });
  }
  // Unquoted, YAML reads `swagger: 2.0` as a number.
  return typeof version === 'number' ? { ...document, [field]: version.toFixed(1) } : document;
}
