import { isObject, type JsonObject } from './read-openapi.ts';

const methods = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];

const objectsIn = (map: unknown): JsonObject[] => (isObject(map) ? Object.values(map).filter(isObject) : []);

function pathItemsOf(document: JsonObject): JsonObject[] {
  const { paths, components } = document;
  return [...objectsIn(paths), ...objectsIn(isObject(components) && components['pathItems'])];
}

export function operationsOf(document: JsonObject): JsonObject[] {
  return pathItemsOf(document).flatMap((item) => methods.map((method) => item[method]).filter(isObject));
}

/** A document's servers are usually the upstream's address, which the catalogue must not show. */
export function removeServers(document: JsonObject): void {
  for (const holder of [document, ...pathItemsOf(document), ...operationsOf(document)])
    delete holder['servers'];
  for (const swaggerField of ['host', 'basePath', 'schemes']) delete document[swaggerField];
}

/**
 * Adds the gateway's path to a stored document without parsing it. Its first field tells its kind. One that an earlier
 * release stored may start otherwise, and gets the field of each kind that it might be.
 */
export function withGatewayServer(json: string, slug: string): string {
  const url = JSON.stringify(`/apis/${slug}`);
  const kinds = [
    { key: '"openapi":', server: `,"servers":[{"url":${url}}]` },
    { key: '"swagger":', server: `,"basePath":${url}` },
  ];
  const first = kinds.find(({ key }) => json.startsWith(key, 1));
  const possible = first ? [first] : kinds.filter(({ key }) => json.includes(key));
  return `${json.slice(0, -1)}${possible.map(({ server }) => server).join('')}}`;
}
