import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { CookieScope } from './cookies.ts';
import { isInside } from './request-path.ts';

const keyedPath = /^\/+apis?\//i;
// Stands for the gateway in resolving a relative address, whatever Host was sent.
const here = 'http://gateway.invalid';

function isGateway({ origin, protocol, host }: URL, { headers }: IncomingMessage): boolean {
  const names = `${headers.host},${String(headers['x-forwarded-host'] ?? '')}`.split(',');
  return origin === here || names.some((name) => URL.parse(`${protocol}//${name.trim()}`)?.host === host);
}

/**
 * Clients repeat their key and body after a redirect within the origin. So that an upstream cannot have them call
 * Sluice's own routes or another API, an address that leads there is moved under this API's path.
 */
export function confineLocation(location: string, scope: CookieScope, request: IncomingMessage): string {
  const target = URL.parse(location, `${here}${request.url}`);
  if (!target || !isGateway(target, request)) return location;
  const { origin, pathname, search, hash } = target;
  const { publicPath, basePath } = scope;
  if (!keyedPath.test(unescape(pathname)) || isInside(pathname, publicPath)) return location;
  const rest = isInside(pathname, basePath) ? pathname.slice(basePath.length) : pathname;
  return `${origin === here ? '' : origin}${publicPath}${rest}${search}${hash}`;
}
