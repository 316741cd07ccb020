/** An object of a document that someone else wrote: any field may be missing, or of any type. */
export type JsonNode = Record<string, unknown>;

export function isNode(value: unknown): value is JsonNode {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function nodeOf(value: unknown): JsonNode {
  return isNode(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint'
    ? String(value)
    : '';
}

function pointAt(document: JsonNode, reference: string): unknown {
  if (!reference.startsWith('#/')) return undefined;
  // Unlike decodeURIComponent, this does not throw on a stray percent sign.
  const decoded =
    new URLSearchParams(`p=${reference.slice(2).replace(/[+&]/g, encodeURIComponent)}`).get('p') ?? '';
  return decoded.split('/').reduce<unknown>((parent, step) => {
    const name = step.replaceAll('~1', '/').replaceAll('~0', '~');
    return Array.isArray(parent) ? parent[Number(name)] : nodeOf(parent)[name];
  }, document);
}

const mostHops = 20;

/** Follows `$ref` inside the document. One that points elsewhere is never fetched, and stays in the result. */
export function resolve(document: JsonNode, value: unknown): JsonNode {
  let node = nodeOf(value);
  for (let hop = 0; hop < mostHops; hop += 1) {
    const { $ref: reference, ...beside } = node;
    const target = pointAt(document, textOf(reference));
    if (!isNode(target)) break;
    node = { ...target, ...beside };
  }
  return node;
}
