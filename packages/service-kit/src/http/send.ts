import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Language } from '@sluice/contracts/core';
import Negotiator from 'negotiator';
import type { ApiError } from './api-error.ts';

const lingerMs = 5000;
const discardedBytesPerMs = 16 * 1024;
// For the whole process, since one sender may have many connections.
let nextDiscardMs = 0;

export function languageOf(request: IncomingMessage): Language {
  if (request.headers['accept-language'] === undefined) return 'en';
  return new Negotiator(request).language(['en', 'zh']) === 'zh' ? 'zh' : 'en';
}

export function sendJsonText(response: ServerResponse, status: number, json: string | Buffer): void {
  response.statusCode = status;
  response.setHeader('content-type', 'application/json; charset=utf-8');
  response.setHeader('content-length', Buffer.byteLength(json));
  response.end(json);
}

/**
 * Closing on a sender that is still writing would lose it the answer, so the rest of its body is dropped for a while.
 * That goes at a pace, or a stream of refused uploads would keep the process busy.
 */
export function discardBody(request: IncomingMessage): void {
  // A body still piped to a failed upstream stays paused, and would block the next request on its connection.
  request.unpipe().resume();
  if (request.complete) return;
  request.on('data', ({ length }: Buffer) => {
    const nowMs = performance.now();
    nextDiscardMs = Math.max(nextDiscardMs, nowMs) + length / discardedBytesPerMs;
    request.pause();
    setTimeout(() => request.resume(), nextDiscardMs - nowMs);
  });
  const timer = setTimeout(() => request.complete || request.destroy(), lingerMs).unref();
  request.once('close', () => clearTimeout(timer));
}

export function sendError(request: IncomingMessage, response: ServerResponse, error: ApiError): void {
  if (response.headersSent) return void response.destroy();
  if (error.retryAfterSeconds !== undefined) response.setHeader('retry-after', error.retryAfterSeconds);
  sendJsonText(response, error.status, JSON.stringify(error.toBody(languageOf(request))));
  discardBody(request);
}
