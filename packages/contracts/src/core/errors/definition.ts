export type Language = 'en' | 'zh';
export type Bilingual = Record<Language, string>;

export interface ErrorDefinition extends Bilingual {
  status: number;
  businessCode?: number;
}

export type ErrorTable = Record<string, ErrorDefinition>;
