import { createHmac, randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { secretsEqual } from '@sluice/contracts/signing';
import { parseCookie, stringifySetCookie } from 'cookie';
import { signInCookieName } from './cookie-name.ts';

/**
 * A cookie that shows that a browser has signed in with an email before. It lets nobody in. It only has the browser's
 * attempts counted apart, so that a stranger's guesses cannot lock it out.
 */
export interface KnownBrowsers {
  /** The value of a Set-Cookie header. */
  remember(email: string): string;
  /** The id of the browser, if it has signed in with this email. */
  recognise(request: IncomingMessage, email: string): string | undefined;
}

const lifeSeconds = 365 * 86_400;

export function createKnownBrowsers(secret: Buffer, secure: boolean): KnownBrowsers {
  const sign = (...parts: string[]): string =>
    createHmac('sha256', secret).update(JSON.stringify(parts)).digest('base64url');
  // One for each email, and named after the sign-in cookie, which upstreams can neither read nor set.
  const nameOf = (email: string): string => `${signInCookieName}.browser_${sign(email).slice(0, 8)}`;

  return {
    remember(email) {
      const id = randomBytes(12).toString('base64url');
      const value = `${id}.${sign(email, id)}`;
      const scope = { path: '/api/v1/auth/sign-in', httpOnly: true, sameSite: 'strict', secure } as const;
      return stringifySetCookie({ name: nameOf(email), value, maxAge: lifeSeconds, ...scope });
    },
    recognise({ headers }, email) {
      const [id = '', signature = ''] = parseCookie(headers.cookie ?? '')[nameOf(email)]?.split('.') ?? [];
      return secretsEqual(signature, sign(email, id)) ? id : undefined;
    },
  };
}
