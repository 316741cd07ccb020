export * from './collect-garbage.ts';
export * from './host-settings.ts';
export * from './run-service.ts';
export * from './secret/rotate-secret.ts';
export { sealedColumnsOf, sealedTopics } from './secret/sealed-places.ts';
export * from './service-definition.ts';
export * from './start-services.ts';
export * from './stop-signal.ts';
export * from './stored-secrets.ts';
