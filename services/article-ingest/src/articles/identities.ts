import { hash } from 'node:crypto';
import type { ArticleFields } from './article-row.ts';
import { normaliseUrl } from './normalise-url.ts';

/** A name that belongs to one article for good. */
export interface Identity {
  name: string;
  /** 32 hex digits. */
  digest: string;
}

/** The external id, within its key and account, then the normalised URL. */
export function identitiesOf(keyId: string, fields: ArticleFields): Identity[] {
  const names = [normaliseUrl(fields.url)];
  if (fields.external_id !== null)
    names.unshift(JSON.stringify([keyId, fields.account_id, fields.external_id]));
  return names.map((name) => ({ name, digest: hash('sha256', name).slice(0, 32) }));
}
