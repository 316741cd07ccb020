import type { Language } from '../errors/definition.ts';

const chineseByEnglish = new Map<string, string>();

/**
 * A schema's own message, in both languages. zod carries one string, so it gets the English, by which the
 * Chinese is found again. Call it while the schema is declared, never with a caller's text.
 */
export function cause(en: string, zh: string): string {
  chineseByEnglish.set(en, zh);
  return en;
}

export function translateCause(message: string, language: Language): string {
  return language === 'zh' ? (chineseByEnglish.get(message) ?? message) : message;
}
