export { bundle } from './bundle.ts';
export { startKafka } from './start-kafka.ts';
export type { LocalKafka } from './start-kafka.ts';
export { startRedis } from './start-redis.ts';
export type { LocalRedis } from './start-redis.ts';
