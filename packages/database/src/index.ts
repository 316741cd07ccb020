export * from './database.ts';
export * from './delete-in-batches.ts';
export * from './errors.ts';
export * from './jobs.ts';
export * from './migrate.ts';
export * from './notifications.ts';
export * from './paging.ts';
export * from './text-search.ts';
