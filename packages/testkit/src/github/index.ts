export * from './fake-github.ts';
export type { FakeRepo } from './fake-repos.ts';
