export * from './receive-pushes.ts';
export * from './seen-store.ts';
export * from './verify-push.ts';
