export * from './accounts/index.ts';
export * from './approval/index.ts';
export * from './calls/index.ts';
export * from './delivery/index.ts';
export * from './ingest/index.ts';
export * from './operations/index.ts';
export * from './radar/index.ts';
export * from './routes.ts';
