/** Articles from a file that share a source and a time. They are not checked yet. */
export interface ArticleBatch {
  articles: unknown[];
  source?: string;
  sentAt?: string;
  placeOf?: (index: number) => string;
}
