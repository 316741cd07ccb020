import { stringifyJson } from '@sluice/client';
import { nodeOf, type JsonNode } from './json-node.ts';
import { readDetails, type Content, type Operation, type Parameter } from './read-operations.ts';
import { readSchema } from './read-schema.ts';
import { givenValue, sampleOf } from './sample-value.ts';

export interface SampleRequest {
  method: string;
  /** With its query. A parameter that has no example stays as `{name}`. */
  path: string;
  /** One `Name: value` a line. */
  headers: string;
  body: string;
}

export const plainRequest: SampleRequest = { method: 'GET', path: '/', headers: '', body: '' };

function jsonOf(value: unknown, indent?: number): string {
  return value === undefined ? '' : stringifyJson(value, indent);
}

function written(value: unknown): string {
  return typeof value === 'string' ? value : jsonOf(value);
}

export function sampleBody(document: JsonNode, content: Content, use: 'request' | 'response'): string {
  const value = content.example ?? sampleOf(document, content.schema, use);
  if (content.mediaType.includes('json')) return jsonOf(value, 2);
  if (content.mediaType !== 'application/x-www-form-urlencoded')
    return typeof value === 'string' ? value : '';
  return new URLSearchParams(
    Object.entries(nodeOf(value)).map(([name, one]) => [name, written(one)]),
  ).toString();
}

export function sampleRequest(document: JsonNode, operation: Operation): SampleRequest {
  const { parameters, body } = readDetails(document, operation);
  const valueOf = ({ name, example, schema }: Parameter, encode: (text: string) => string): string => {
    const value = example ?? givenValue(readSchema(document, schema));
    return value === undefined ? `{${name}}` : encode([value].flat().map(written).join(',').toWellFormed());
  };
  const requiredIn = (place: string): Parameter[] =>
    parameters.filter((one) => one.place === place && one.required);

  const path = operation.path.replace(/\{([^{}]+)\}/g, (placeholder, name: string) => {
    const parameter = parameters.find((one) => one.place === 'path' && one.name === name);
    return parameter ? valueOf(parameter, encodeURIComponent) : placeholder;
  });
  const query = requiredIn('query').map((one) => `${one.name}=${valueOf(one, encodeURIComponent)}`);
  const headers = requiredIn('header').map((one) => `${one.name}: ${valueOf(one, String)}`);
  return {
    method: operation.method,
    path: query.length > 0 ? `${path}?${query.join('&')}` : path,
    headers: [...headers, ...(body ? [`Content-Type: ${body.mediaType}`] : [])].join('\n'),
    body: body ? sampleBody(document, body, 'request') : '',
  };
}
