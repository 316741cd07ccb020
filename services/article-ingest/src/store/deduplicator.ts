import { newId } from '@sluice/service-kit';
import type { ArticleRow } from '../articles/article-row.ts';
import { mergeArticle } from '../articles/merge-article.ts';
import type { IncomingEvent } from '../webhook/parse-event.ts';
import type { Counts, IdentityRow, Known, Writes } from './batch.ts';

export interface ArticleChange {
  change: 'created' | 'updated';
  row: ArticleRow;
}

export interface Deduplicator {
  /** Gives at most one change for each article: its state at the end of the event. */
  apply(keyId: string, event: IncomingEvent): { counts: Counts; changes: ArticleChange[] };
  writes(): Pick<Writes, 'articles' | 'identities'>;
}

/** Applies the events of one batch, in order, to the articles that they may name. */
export function createDeduplicator(known: Known, nowMs: number): Deduplicator {
  const articles = new Map(known.articles.map((row) => [row.id, row]));
  const articleIds = new Map(known.identities.map((identity) => [identity.digest, identity.article_id]));
  const written = new Map<string, ArticleRow>();
  const newIdentities: IdentityRow[] = [];

  const apply: Deduplicator['apply'] = (keyId, event) => {
    const sentMs = Math.min(event.sentMs, nowMs);
    const counts = { created: 0, updated: 0, duplicate: 0 };
    const changes = new Map<string, ArticleChange>();
    for (const { fields, discoveredMs, identities } of event.articles) {
      const id = identities.map(({ digest }) => articleIds.get(digest)).find((found) => found !== undefined);
      const stored = id === undefined ? undefined : articles.get(id);
      const merged = stored && mergeArticle(stored, { keyId, sentMs, discoveredMs, fields });
      const row = merged?.row ?? {
        id: newId('art'),
        source: event.source,
        discovered_ms: discoveredMs,
        owner_key_id: keyId,
        owner_sent_ms: sentMs,
        search_position: null,
        ...fields,
      };
      if (row !== stored) written.set(row.id, row);
      articles.set(row.id, row);
      for (const { digest, name } of identities) {
        if (articleIds.has(digest)) continue;
        articleIds.set(digest, row.id);
        newIdentities.push({ digest, name, article_id: row.id });
      }
      const outcome = merged ? (merged.updated ? 'updated' : 'duplicate') : 'created';
      counts[outcome] += 1;
      const change = changes.get(row.id)?.change ?? outcome;
      if (change !== 'duplicate') changes.set(row.id, { change, row });
    }
    return { counts, changes: [...changes.values()] };
  };

  return { apply, writes: () => ({ articles: [...written.values()], identities: newIdentities }) };
}
