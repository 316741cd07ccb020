import { Agent, createServer } from 'node:http';
import express from 'express';
import { createProxyMiddleware } from 'http-proxy-middleware';
import { Redis } from 'ioredis';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { serveProgram } from '../../harness/program.ts';
import { keyIdOf, redisUrl, upstreamUrl } from './peer-settings.ts';
import { apiPath, limit } from './scenario.ts';

const storeClient = new Redis(redisUrl, { enableAutoPipelining: true });
const limiter = new RateLimiterRedis({ storeClient, points: limit, duration: 60 });
const proxy = createProxyMiddleware({
  target: upstreamUrl,
  agent: new Agent({ keepAlive: true }),
  xfwd: true,
});

const app = express().disable('x-powered-by');
app.use(apiPath, async (request, response, next) => {
  const keyId = keyIdOf(request.headers.authorization);
  if (keyId === undefined) return void response.sendStatus(401);
  const { remainingPoints } = await limiter.consume(keyId);
  response.setHeader('ratelimit-remaining', remainingPoints);
  delete request.headers.authorization;
  request.headers['x-key-id'] = keyId;
  await proxy(request, response, next);
});

await serveProgram(createServer(app));
