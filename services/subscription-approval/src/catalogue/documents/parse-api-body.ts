import type { Language, ParsedPart } from '@sluice/contracts/core';
import { approvalRoutes } from '@sluice/contracts/public';
import { assertStorable, parseInput, parseJson } from '@sluice/service-kit';
import type { z } from 'zod';
import { assertFewValues } from './assert-few-values.ts';
import { parseExactJson, stringifyExactJson } from './exact-numbers.ts';
import { removeServers } from './openapi-servers.ts';
import { previewOpenapi, type Preview } from './preview-openapi.ts';
import { isObject, readOpenapi, type JsonObject } from './read-openapi.ts';

export type RouteName = 'createApi' | 'updateApi' | 'previewOpenapi';

export interface RawBody<Name extends RouteName = RouteName> {
  route: Name;
  bytes: Uint8Array;
  language: Language;
}

/** Small, apart from one string, so that it costs little to pass between threads. */
export interface ApiBody<Name extends RouteName = RouteName> {
  fields: Omit<ParsedPart<(typeof approvalRoutes)[Name], 'body'>, 'openapi'>;
  /** Undefined leaves a stored document as it is, and null removes it. */
  document: { json: string; preview: Preview } | null | undefined;
}

// The longest lists and maps of an API's fields come to about 6,000 values.
const maxFieldValues = 10_000;

function inputOf(bytes: Uint8Array): unknown {
  return bytes.length === 0 ? {} : parseJson(bytes);
}

function hasDocument(input: unknown): input is { openapi: string | JsonObject } {
  const openapi = isObject(input) && input['openapi'];
  return isObject(openapi) || (typeof openapi === 'string' && openapi !== '');
}

export function holdsDocument(bytes: Uint8Array): boolean {
  return hasDocument(inputOf(bytes));
}

function readDocument(input: string | JsonObject): ApiBody['document'] {
  const document = readOpenapi(input);
  const preview = previewOpenapi(document);
  removeServers(document);
  return { json: stringifyExactJson(document), preview };
}

/** Checks a body against its route's schema, and reads its document. This can take seconds. */
export function parseApiBody<Name extends RouteName>(body: RawBody<Name>): ApiBody<Name>;
export function parseApiBody({ route, bytes, language }: RawBody): ApiBody {
  assertFewValues(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1'));
  const input = inputOf(bytes);
  const rest = hasDocument(input) ? { ...input, openapi: '' } : input;
  assertStorable(rest, [], maxFieldValues);
  const schema: z.ZodType<{ openapi?: unknown }> = approvalRoutes[route].body;
  const { openapi, ...fields } = parseInput(schema, rest, language);
  // A document that came as an object is read again, since only its numbers must keep their spelling.
  const exact = hasDocument(input) && isObject(input.openapi) ? parseJson(bytes, parseExactJson) : input;
  if (hasDocument(exact)) return { fields, document: readDocument(exact.openapi) };
  return { fields, document: openapi === undefined ? undefined : null };
}
