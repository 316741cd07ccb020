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

export function withGatewayServer(document: JsonObject, slug: string): JsonObject {
  const url = `/apis/${slug}`;
  return 'openapi' in document ? { ...document, servers: [{ url }] } : { ...document, basePath: url };
}
