export * from './api/create-client.ts';
export * from './api/sluice-error.ts';
export type * from './api/types.ts';
export * from './json.ts';
