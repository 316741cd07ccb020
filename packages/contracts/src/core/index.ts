export * from './caller.ts';
export * from './errors/catalogue.ts';
export * from './errors/definition.ts';
export * from './fields.ts';
export { cause } from './input/cause.ts';
export * from './input/check-input.ts';
export * from './route.ts';
export * from './service-name.ts';
