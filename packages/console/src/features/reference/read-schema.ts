import { listOf, nodeOf, resolve, textOf, type JsonNode } from './json-node.ts';

export interface Schema {
  /** Its keywords, with references followed and `allOf` merged. */
  node: JsonNode;
  type: string;
  nullable: boolean;
  properties: [name: string, schema: unknown][];
  required: Set<unknown>;
  /** Of `oneOf` or `anyOf`. */
  variants: unknown[];
}

// References can form a cycle, or a tree of exponential size in a small document.
const mostParts = 50;
const mostSampleValues = 300;
const deepestSample = 8;

function isNull(variant: unknown): boolean {
  return nodeOf(variant)['type'] === 'null';
}

function variantsOf(node: JsonNode): unknown[] {
  return listOf(node['oneOf'] ?? node['anyOf']);
}

/** One level of a schema. */
export function readSchema(document: JsonNode, value: unknown): Schema {
  const parts = [resolve(document, value)];
  for (const part of parts) {
    const real = variantsOf(part).filter((variant) => !isNull(variant));
    const merged = [...listOf(part['allOf']), ...(real.length === 1 ? real : [])];
    parts.push(...merged.slice(0, mostParts - parts.length).map((one) => resolve(document, one)));
  }
  const node = Object.fromEntries(parts.toReversed().flatMap((part) => Object.entries(part)));
  const ownLast = [...parts.slice(1), ...parts.slice(0, 1)];
  const properties = [...new Map(ownLast.flatMap((part) => Object.entries(nodeOf(part['properties']))))];
  const types = [node['type']].flat().map(textOf);
  const variants = variantsOf(node).filter((variant) => !isNull(variant));
  const implied = properties.length > 0 ? 'object' : node['items'] ? 'array' : '';
  return {
    node,
    type: types.filter((type) => type !== 'null').join(' | ') || implied,
    nullable: node['nullable'] === true || types.includes('null') || variantsOf(node).some(isNull),
    properties,
    required: new Set(parts.flatMap((part) => listOf(part['required']))),
    variants: variants.length > 1 ? variants : [],
  };
}

const formatSamples = new Map([
  ['date', '2026-01-31'],
  ['date-time', '2026-01-31T08:00:00Z'],
  ['email', 'name@example.com'],
  ['uri', 'https://example.com'],
  ['uuid', '00000000-0000-4000-8000-000000000000'],
]);

/** The value that the schema itself suggests, if any. */
export function givenValue({ node }: Schema): unknown {
  return (
    node['example'] ??
    listOf(node['examples'])[0] ??
    node['const'] ??
    node['default'] ??
    listOf(node['enum'])[0]
  );
}

/** A value of the schema's shape. A request's holds only the required fields, if it has any. */
export function sampleOf(document: JsonNode, root: unknown, use: 'request' | 'response'): unknown {
  let budget = mostSampleValues;

  function sample(value: unknown, path: unknown[]): unknown {
    if (budget-- <= 0 || path.length > deepestSample || path.includes(value)) return undefined;
    const schema = readSchema(document, value);
    const { node, type, properties, required, variants } = schema;
    const inner = (child: unknown): unknown => sample(child, [...path, value]);
    const given = givenValue(schema);
    if (given !== undefined) return given;
    if (variants.length > 0) return inner(variants[0]);
    if (type === 'array') return [inner(node['items'])].filter((item) => item !== undefined);
    if (type === 'boolean') return true;
    if (type === 'integer' || type === 'number') return Math.max(Number(textOf(node['minimum'])) || 0, 0);
    if (type === 'string') return formatSamples.get(textOf(node['format'])) ?? 'string';
    const wanted = properties.filter(
      ([name]) => use === 'response' || required.size === 0 || required.has(name),
    );
    return Object.fromEntries(wanted.map(([name, child]) => [name, inner(child)]));
  }

  return sample(root, []);
}
