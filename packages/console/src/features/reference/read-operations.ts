import { listOf, nodeOf, resolve, textOf, type JsonNode } from './json-node.ts';

export const httpMethods = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

export interface Operation {
  /** Unique in its document, as in `GET /pets/{id}`. */
  id: string;
  method: string;
  path: string;
  summary: string;
  tag: string;
  node: JsonNode;
  sharedParameters: unknown;
}

export interface Parameter {
  name: string;
  place: string;
  required: boolean;
  description: string;
  schema: unknown;
  example: unknown;
}

export interface Content {
  mediaType: string;
  schema: unknown;
  example: unknown;
}

export interface OperationDetails {
  parameters: Parameter[];
  body: Content | undefined;
  responses: { status: string; description: string; content: Content | undefined }[];
}

/** The operations of an OpenAPI 3 or Swagger 2 document, in its order. */
export function readOperations(document: JsonNode): Operation[] {
  return Object.entries(nodeOf(document['paths'])).flatMap(([path, value]) => {
    const item = resolve(document, value);
    return Object.entries(item).flatMap(([key, operation]) => {
      const method = httpMethods.find((one) => one.toLowerCase() === key);
      if (!method || !path.startsWith('/')) return [];
      const node = nodeOf(operation);
      return {
        id: `${method} ${path}`,
        method,
        path,
        summary: textOf(node['summary']) || textOf(node['operationId']) || path,
        tag: textOf(listOf(node['tags'])[0]),
        node,
        sharedParameters: item['parameters'],
      };
    });
  });
}

function exampleOf(document: JsonNode, holder: JsonNode): unknown {
  return holder['example'] ?? resolve(document, Object.values(nodeOf(holder['examples']))[0])['value'];
}

function contentOf(document: JsonNode, holder: JsonNode): Content | undefined {
  if (holder['schema'])
    return { mediaType: 'application/json', schema: holder['schema'], example: undefined };
  const offered = Object.entries(nodeOf(holder['content']));
  const [mediaType, media] = offered.find(([type]) => type.includes('json')) ?? offered[0] ?? [];
  if (mediaType === undefined) return undefined;
  return { mediaType, schema: nodeOf(media)['schema'], example: exampleOf(document, nodeOf(media)) };
}

export function readDetails(document: JsonNode, { node, sharedParameters }: Operation): OperationDetails {
  const given = [...listOf(sharedParameters), ...listOf(node['parameters'])].map((one) =>
    resolve(document, one),
  );
  // An operation's own parameter replaces its path's of the same name.
  const parameters = [
    ...new Map(given.map((one) => [`${textOf(one['in'])} ${textOf(one['name'])}`, one])).values(),
  ];
  const swaggerBody = parameters.find((one) => one['in'] === 'body');
  return {
    parameters: parameters
      .filter((one) => one !== swaggerBody)
      .map((one) => ({
        name: textOf(one['name']) || textOf(one['$ref']),
        place: textOf(one['in']),
        required: one['required'] === true,
        description: textOf(one['description']),
        schema: one['schema'] ?? one,
        example: exampleOf(document, one),
      })),
    body: contentOf(document, swaggerBody ?? resolve(document, node['requestBody'])),
    responses: Object.entries(nodeOf(node['responses']))
      .filter(([status]) => !status.startsWith('x-'))
      .map(([status, value]) => {
        const response = resolve(document, value);
        return {
          status,
          description: textOf(response['description']),
          content: contentOf(document, response),
        };
      }),
  };
}
