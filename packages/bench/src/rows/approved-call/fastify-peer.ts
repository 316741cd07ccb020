import httpProxy from '@fastify/http-proxy';
import rateLimit from '@fastify/rate-limit';
import fastify from 'fastify';
import { Redis } from 'ioredis';
import { serveProgram } from '../../harness/program.ts';
import { keyIdOf, redisUrl, upstreamUrl } from './peer-settings.ts';
import { apiPath, limit } from './scenario.ts';

const app = fastify();
app.addHook('onRequest', (request, reply, done) => {
  const keyId = keyIdOf(request.headers.authorization);
  if (keyId === undefined) return void reply.code(401).send();
  delete request.headers.authorization;
  request.headers['x-key-id'] = keyId;
  done();
});
await app.register(rateLimit, {
  redis: new Redis(redisUrl, { enableAutoPipelining: true }),
  max: limit,
  timeWindow: 60_000,
  keyGenerator: (request) => String(request.headers['x-key-id']),
});
await app.register(httpProxy, { upstream: upstreamUrl, prefix: apiPath });
await app.ready();

await serveProgram(app.server);
