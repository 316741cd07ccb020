import { hash } from 'node:crypto';
import type { ArticleFields, ArticleRow } from './article-row.ts';
import { addressOf } from './normalise-url.ts';

/** A name under which an article is found. */
export interface Identity {
  /**
   * - `id`: the external id, within its key and account.
   * - `entry`: the page with a fragment. Only an article with an id is stored under it.
   * - `sibling`: says that this key and account have an entry with an id on the page. It finds no article.
   * - `page`: the normalised URL.
   * - `cutPage`: see `Address`. It is looked up, and never stored.
   */
  kind: 'id' | 'entry' | 'sibling' | 'page' | 'cutPage';
  name: string;
  /** 32 hex digits. */
  digest: string;
}

export function identityOf(kind: Identity['kind'], name: string): Identity {
  return { kind, name, digest: hash('sha256', name).slice(0, 32) };
}

/** Strongest first. */
export function identitiesOf(keyId: string, { url, account_id, external_id }: ArticleFields): Identity[] {
  const { page, fragment, cutPage } = addressOf(url);
  const identities: Identity[] = [];
  if (external_id !== null)
    identities.push(identityOf('id', JSON.stringify([keyId, account_id, external_id])));
  if (fragment !== '') identities.push(identityOf('entry', page + fragment));
  if (fragment !== '' && external_id !== null)
    identities.push(identityOf('sibling', JSON.stringify([keyId, account_id, null, page])));
  identities.push(identityOf('page', page));
  if (cutPage !== page) identities.push(identityOf('cutPage', cutPage));
  return identities;
}

export interface Match {
  keyId: string;
  fields: ArticleFields;
  foundBy: Identity['kind'];
  /** Whether the `sibling` identity leads to the stored article too. */
  isSibling: boolean;
}

/** Whether a stored article is not the one that was sent, although they share a name. */
export function isAnotherArticle(stored: ArticleRow, { keyId, fields, foundBy, isSibling }: Match): boolean {
  const isOwn = stored.owner_key_id === keyId && stored.account_id === fields.account_id;
  // The row shows its owner's id alone. Another sender's unknown id differs from the one that it gave before.
  if (!isOwn && isSibling && foundBy !== 'id') return true;
  if (stored.url === fields.url) return false;

  const [known, sent] = [addressOf(stored.url), addressOf(fields.url)];
  const isSamePage = known.page === sent.page;
  const isCutAlike = known.cutPage === sent.cutPage;
  if (foundBy === 'cutPage' && !isSamePage) return true;
  if (foundBy === 'page' && !isSamePage && known.cutPage === sent.page) return true;

  const ids = [stored.external_id, fields.external_id];
  if (!isOwn || ids.includes(null) || ids[0] === ids[1]) return false;
  // Also when found by its id, since stored identities may lead both entries to one article.
  return isSamePage ? known.fragment !== sent.fragment : isCutAlike || (isSibling && foundBy === 'page');
}
