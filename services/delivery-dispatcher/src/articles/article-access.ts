import type { Bilingual, Caller } from '@sluice/contracts/core';
import { ApiError } from '@sluice/service-kit';
import { patternsOf } from '../queue/enqueue-messages.ts';
import type { StoredSubscription } from '../subscriptions/find-subscription.ts';

export const articleScope = 'articles:read';
export const articleTypes: readonly string[] = ['article.created', 'article.updated'];

export const readsArticles = (caller: Caller): boolean => caller.scopes.includes(articleScope);

export function articleTypesMatching(patterns: readonly string[]): string[] {
  return articleTypes.filter((type) => patternsOf(type).some((pattern) => patterns.includes(pattern)));
}

export function isWithheld(event: string, { endpoint }: StoredSubscription): boolean {
  return endpoint.getsArticles === false && articleTypes.includes(event);
}

export function articlesRefused(detail: Bilingual): ApiError {
  return new ApiError('insufficient_scope', {
    message: { en: `Articles need the scope ${articleScope}.`, zh: `获取文章需要 ${articleScope} 权限。` },
    detail,
  });
}

/** Whether a subscription gets articles once this caller has set its types. Naming them without the scope is refused. */
export function accessAfterChoosing(eventTypes: readonly string[], caller: Caller): boolean {
  if (readsArticles(caller)) return true;
  const named = eventTypes.find((pattern) => pattern !== '*' && articleTypesMatching([pattern]).length > 0);
  if (named === undefined) return false;
  throw articlesRefused({
    en: `eventTypes: ${named} names articles`,
    zh: `eventTypes: ${named} 指定了文章`,
  });
}

/** The same for a new address, which would give its chooser what someone else subscribed to. Undefined is no change. */
export function accessAfterMoving(
  { eventTypes, endpoint }: StoredSubscription,
  caller: Caller,
): false | undefined {
  if (readsArticles(caller)) return undefined;
  if (endpoint.getsArticles === false || articleTypesMatching(eventTypes).length === 0) return false;
  throw articlesRefused({
    en: 'callbackUrl: this subscription gets articles; send eventTypes too, to go on without them',
    zh: 'callbackUrl: 该订阅会收到文章；同时提交 eventTypes 即可在不含文章的情况下继续',
  });
}
