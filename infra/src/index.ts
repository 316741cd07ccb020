export { bundle } from './bundle.ts';
export { startKafka } from './start-kafka.ts';
export { startRedis } from './start-redis.ts';
