export type { SentArticle } from '@sluice/contracts/public';
export * from './create-article-sender.ts';
export type { SetAside } from './outbox-folder.ts';
