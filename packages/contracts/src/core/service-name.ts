export const serviceNames = [
  'gateway',
  'subscription-approval',
  'delivery-dispatcher',
  'article-ingest',
  'radar',
] as const;

export type ServiceName = (typeof serviceNames)[number];
