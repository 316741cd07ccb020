export * from './approval.ts';
export * from './dead-letter.ts';
export * from './delivery.ts';
export * from './event.ts';
export * from './gateway.ts';
export * from './ingest.ts';
export * from './radar.ts';
export * from './topics.ts';
