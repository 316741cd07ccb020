import type { Language } from '@sluice/contracts/core';

/** English sets the shape, so a phrase that is missing from the Chinese, or extra in it, fails to compile. */
export function defineText<Words>(en: Words, zh: NoInfer<Words>): Record<Language, Words> {
  return { en, zh };
}

/** `1 day`, `1,200 days`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}
