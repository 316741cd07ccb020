import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const requestIdHeader = 'x-request-id';

const harmless = /^[\w.:-]{1,128}$/;

/** The caller's own request id if it is short and plain, else a new one. */
export function chooseRequestId(request: IncomingMessage): string {
  const given = request.headers[requestIdHeader];
  return typeof given === 'string' && harmless.test(given) ? given : randomUUID();
}
