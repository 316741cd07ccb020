import type { ArticleCounts } from '@sluice/contracts/public';
import type { ApiError } from '@sluice/service-kit';
import type { ArticleRow } from '../articles/article-row.ts';
import type { RecentUse } from '../keys/minute-window.ts';
import type { IncomingEvent } from '../webhook/parse-event.ts';

/** A correctly signed request, with its event or the reason why its body is none. */
export interface SignedRequest {
  keyId: string;
  nonce: string;
  requestId: string;
  event: IncomingEvent | ApiError;
}

export type Counts = Omit<ArticleCounts, 'received'>;

export interface Acceptance {
  eventId: string;
  counts: Counts;
  replayed: boolean;
}

export interface NonceRow {
  key_id: string;
  nonce: string;
}

export interface EventRow extends Counts {
  key_id: string;
  event_id: string;
  articles_digest: string;
}

export interface IdentityRow {
  digest: string;
  name: string;
  article_id: string;
}

/** One `article.changed` to be sent. */
export interface ChangeRow {
  eventId: string;
  requestId: string;
  articleId: string;
  change: 'created' | 'updated';
  row: ArticleRow;
}

/** What the database holds about the keys, nonces, events and articles that a batch of requests names. */
export interface Known {
  keys: { id: string; per_minute: number; recent_use: RecentUse }[];
  nonces: NonceRow[];
  events: EventRow[];
  identities: Omit<IdentityRow, 'name'>[];
  articles: ArticleRow[];
}

/** What a batch adds or changes. */
export interface Writes {
  keys: { id: string; recent_use: RecentUse }[];
  nonces: NonceRow[];
  events: EventRow[];
  identities: IdentityRow[];
  /** These may be stored already, for another article. */
  movedIdentities: IdentityRow[];
  articles: ArticleRow[];
  changes: ChangeRow[];
}
