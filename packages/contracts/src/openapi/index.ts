export * from './build-openapi-document.ts';
