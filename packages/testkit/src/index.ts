export * from './absent-peer.ts';
export * from './eventually.ts';
export * from './platform.ts';
export * from './receiver.ts';
export * from './schema-drift.ts';
export * from './test-clock.ts';
export * from './test-database.ts';
