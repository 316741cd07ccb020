import { checkInput, type Language } from '@sluice/contracts/core';
import { z } from 'zod';
import { ApiError, invalidField } from './api-error.ts';

const maxDepth = 64;

function fieldName(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path) || 'body';
}

function tooManyValues(maxValues: number): ApiError {
  return new ApiError('payload_too_large', {
    detail: { en: `the limit is ${maxValues} JSON values`, zh: `上限为 ${maxValues} 个 JSON 值` },
  });
}

/** Parses a caller's input, or throws 400 `invalid_body` with `<path>: <cause>` for each fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, language: Language): Output {
  const result = checkInput(schema, input, language, 'body');
  if (result.ok) return result.data;
  throw new ApiError('invalid_body', { detail: result.faults });
}

/**
 * Refuses what PostgreSQL would (NUL, a lone surrogate), nesting deep enough to exhaust the stack, and more than
 * `maxValues` values, each of which a schema might then find fault with.
 */
export function assertStorable(whole: unknown, path: PropertyKey[] = [], maxValues = Infinity): void {
  let values = 0;

  function checkText(text: string): void {
    if (!text.includes('\0') && text.isWellFormed()) return;
    throw invalidField(fieldName(path), {
      en: 'holds a NUL or a lone surrogate',
      zh: '含有 NUL 或不成对的代理字符',
    });
  }

  function check(value: unknown): void {
    if (typeof value === 'string') checkText(value);
    if (typeof value !== 'object' || value === null) return;
    if (path.length >= maxDepth) {
      throw invalidField(fieldName(path.slice(0, 1)), {
        en: `nests deeper than ${maxDepth}`,
        zh: `嵌套超过 ${maxDepth} 层`,
      });
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      if ((values += 1) > maxValues) throw tooManyValues(maxValues);
      if (typeof key === 'string') checkText(key);
      path.push(key);
      check(Reflect.get(value, key));
      path.pop();
    }
  }

  check(whole);
}
