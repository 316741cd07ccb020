// A thread loads this file for each large document, so it imports nothing but the parser.
import type { Bilingual } from '@sluice/contracts/core';
import { CORE_SCHEMA, load, mergeTag, YAMLException } from 'js-yaml';

export type Conversion = { json: string } | { refusal: Bilingual };

const maxDepth = 60;
const maxMergedKeys = 200_000;
const yamlSchema = CORE_SCHEMA.withTags(mergeTag);

class Refused extends Error {
  readonly refusal: Bilingual;

  constructor(refusal: Bilingual) {
    super(refusal.en);
    this.refusal = refusal;
  }
}

function refuse(cause: Bilingual): never {
  throw new Refused(cause);
}

function refuseSize(): never {
  refuse({ en: 'is larger than 5 MiB, counting each alias in full', zh: '超过 5 MiB（别名按展开后计算）' });
}

function parseText(text: string, maxBytes: number): unknown {
  if (Buffer.byteLength(text) > maxBytes) refuseSize();
  try {
    return JSON.parse(text);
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
function measure(value: unknown, depth: number, maxBytes: number, measured: Map<object, Extent>): Extent {
  if (typeof value !== 'object' || value === null)
    return { size: typeof value === 'string' ? value.length + 2 : 1, height: 0 };
  const known = measured.get(value);
  if (depth + (known?.height ?? 1) > maxDepth)
    refuse({ en: `nests deeper than ${maxDepth}`, zh: `嵌套超过 ${maxDepth} 层` });
  if (known) return known;
  const extent = { size: 1, height: 1 };
  for (const child of Array.isArray(value) ? value : [...Object.keys(value), ...Object.values(value)]) {
    const { size, height } = measure(child, depth + 1, maxBytes, measured);
    extent.size += size + 1;
    extent.height = Math.max(extent.height, height + 1);
  }
  if (extent.size > maxBytes) refuseSize();
  measured.set(value, extent);
  return extent;
}

/** JSON or YAML text, or an object, as JSON of bounded size and depth. */
export function toJson(input: unknown, maxBytes: number): Conversion {
  try {
    const parsed = typeof input === 'string' ? parseText(input, maxBytes) : input;
    measure(parsed, 0, maxBytes, new Map());
    const json = JSON.stringify(parsed ?? null);
    if (Buffer.byteLength(json) > maxBytes) refuseSize();
    return { json };
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.refusal };
    throw error;
  }
}
