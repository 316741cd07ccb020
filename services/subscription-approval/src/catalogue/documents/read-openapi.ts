import type { Bilingual } from '@sluice/contracts/core';
import { maxOpenapiBytes } from '@sluice/contracts/public';
import { invalidField } from '@sluice/service-kit';
import { CORE_SCHEMA, load, mergeTag, YAMLException } from 'js-yaml';
import { assertFewValues } from './assert-few-values.ts';
import { exactNumberTags, parseExactJson, spellingOf, stringifyExactJson } from './exact-numbers.ts';

export type JsonObject = Record<string, unknown>;

const maxDepth = 60;
const maxMergedKeys = 200_000;
const yamlSchema = CORE_SCHEMA.withTags(mergeTag, ...exactNumberTags);

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function refuse(cause: Bilingual): never {
  throw invalidField('openapi', cause);
}

function refuseSize(): never {
  refuse({ en: 'is larger than 32 MiB, counting each alias in full', zh: '超过 32 MiB（别名按展开后计算）' });
}

function parseText(text: string): unknown {
  if (Buffer.byteLength(text) > maxOpenapiBytes) refuseSize();
  assertFewValues(text);
  try {
    return parseExactJson(text);
  } catch {
    // YAML is a superset of JSON, so its parser also words the fault in a broken JSON document.
  }
  try {
    return load(text, { schema: yamlSchema, maxTotalMergeKeys: maxMergedKeys });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const reason = error.reason.slice(0, 200).toWellFormed();
    const line = (error.mark?.line ?? 0) + 1;
    return refuse({
      en: `is not JSON or YAML: ${reason} (line ${line})`,
      zh: `不是合法的 JSON 或 YAML：${reason}（第 ${line} 行）`,
    });
  }
}

interface Extent {
  /** No more than its length as JSON. */
  size: number;
  height: number;
}

// The parser gives an alias as a shared reference, so a bomb is small until it is written out. Each shared
// part is measured once, which refuses a bomb in the time that its source takes to read.
function measure(value: unknown, depth: number, measured: Map<object, Extent>): Extent {
  if (typeof value !== 'object' || value === null)
    return { size: typeof value === 'string' && !spellingOf(value) ? value.length + 2 : 1, height: 0 };
  const known = measured.get(value);
  if (depth + (known?.height ?? 1) > maxDepth)
    refuse({ en: `nests deeper than ${maxDepth}`, zh: `嵌套超过 ${maxDepth} 层` });
  if (known) return known;
  const extent = { size: 1, height: 1 };
  for (const child of Array.isArray(value) ? value : [...Object.keys(value), ...Object.values(value)]) {
    const { size, height } = measure(child, depth + 1, measured);
    extent.size += size + 1;
    extent.height = Math.max(extent.height, height + 1);
  }
  if (extent.size > maxOpenapiBytes) refuseSize();
  measured.set(value, extent);
  return extent;
}

/**
 * An OpenAPI or Swagger document as a tree of bounded size that shares nothing with the input, its version first.
 * Write it with `stringifyExactJson`.
 */
export function readOpenapi(input: string | JsonObject): JsonObject {
  const parsed = typeof input === 'string' ? parseText(input) : input;
  measure(parsed, 0, new Map());
  if (Buffer.byteLength(stringifyExactJson(parsed ?? null)) > maxOpenapiBytes) refuseSize();
  const document: unknown = JSON.parse(JSON.stringify(parsed ?? null));
  const field = isObject(document) && ['openapi', 'swagger'].find((name) => name in document);
  const version = field ? document[field] : undefined;
  if (!field || (typeof version !== 'string' && typeof version !== 'number')) {
    refuse({
      en: 'has no "openapi" or "swagger" version at its top',
      zh: '顶层缺少 openapi 或 swagger 版本字段',
    });
  }
  delete document[field];
  // Versions are text, though unquoted `swagger: 2.0` and `version: 1.10` read as numbers.
  const { info } = document;
  if (isObject(info) && 'version' in info) info['version'] = spellingOf(info['version']) ?? info['version'];
  return { [field]: spellingOf(version)?.replace(/^\d+$/, '$&.0') ?? version, ...document };
}
