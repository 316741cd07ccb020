export * from './caller.ts';
export * from './errors/catalogue.ts';
export * from './errors/definition.ts';
export * from './fields.ts';
export * from './route.ts';
export * from './service-name.ts';
