import { checkInput, type Language } from '@sluice/contracts/core';
import { z } from 'zod';
import { ApiError, invalidField } from './api-error.ts';

const maxDepth = 64;

function fieldName(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path) || 'body';
}

/** Parses a caller's input, or throws 400 `invalid_body` with `<path>: <cause>` for each fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, language: Language): Output {
  const result = checkInput(schema, input, language, 'body');
  if (result.ok) return result.data;
  throw new ApiError('invalid_body', { detail: result.faults });
}

/** Refuses what PostgreSQL would (NUL, a lone surrogate) and nesting deep enough to exhaust the stack. */
export function assertStorable(value: unknown, path: PropertyKey[] = []): void {
  if (typeof value === 'string' && (value.includes('\0') || !value.isWellFormed())) {
    throw invalidField(fieldName(path), {
      en: 'holds a NUL or a lone surrogate',
      zh: '含有 NUL 或不成对的代理字符',
    });
  }
  if (typeof value !== 'object' || value === null) return;
  if (path.length >= maxDepth) {
    throw invalidField(fieldName(path.slice(0, 1)), {
      en: `nests deeper than ${maxDepth}`,
      zh: `嵌套超过 ${maxDepth} 层`,
    });
  }
  for (const [key, child] of Object.entries(value)) {
    assertStorable(key, path);
    path.push(Array.isArray(value) ? Number(key) : key);
    assertStorable(child, path);
    path.pop();
  }
}
