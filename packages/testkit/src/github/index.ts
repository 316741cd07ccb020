export * from './fake-github.ts';
