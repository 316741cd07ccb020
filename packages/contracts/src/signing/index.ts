export * from './ingest.ts';
export * from './push.ts';
export * from './secrets-equal.ts';
