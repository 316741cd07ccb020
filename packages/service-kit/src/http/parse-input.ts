import type { Language } from '@sluice/contracts/core';
import { z } from 'zod';
import { ApiError, invalidField } from './api-error.ts';

const maxDepth = 64;
const maxIssuesShown = 20;
const maxIssueLength = 300;

const wording: Record<Language, z.core.$ZodErrorMap> = {
  en: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? 'is required' : undefined),
  zh: z.locales.zhCN().localeError,
};

function fieldName(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path) || 'body';
}

function describeIssues(issues: readonly z.core.$ZodIssue[], language: Language): string {
  const unknownField = language === 'zh' ? '未知字段' : 'unknown field';
  const lines = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => `${fieldName([...issue.path, key])}: ${unknownField}`)
      : `${fieldName(issue.path)}: ${issue.message}`,
  );
  const shown = lines.slice(0, maxIssuesShown).map((line) => line.slice(0, maxIssueLength));
  return shown.join('; ') + (lines.length > shown.length ? `; +${lines.length - shown.length}` : '');
}

/** Parses a caller's input, or throws 400 `invalid_body` with `<path>: <cause>` for each fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, language: Language): Output {
  const result = schema.safeParse(input, { error: wording[language] });
  if (result.success) return result.data;
  throw new ApiError('invalid_body', { detail: describeIssues(result.error.issues, language) });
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
