import type { ServerResponse } from 'node:http';
import { accountRoutes as routes, type OidcFailure } from '@sluice/contracts/public';
import { ApiError, handle, type RouteHandler } from '@sluice/service-kit';
import type { Redirect } from './auth.ts';
import type { SignInDependencies } from './dependencies.ts';

/** By better-auth's code. Any other, and whatever the provider says, is `provider_failed`. */
const failures = new Map<string, OidcFailure>([
  ['signup_disabled', 'no_account'],
  ['email_not_found', 'no_account'],
  ['account_not_linked', 'email_taken'],
  ['account_disabled', 'account_disabled'],
]);

function redirect(response: ServerResponse, next: Redirect): { location: string } {
  const location =
    'location' in next ? next.location : `/sign-in?error=${failures.get(next.error) ?? 'provider_failed'}`;
  response.setHeader('set-cookie', next.cookies).setHeader('location', location);
  return { location };
}

export function oidcRoutes(
  { throttle, authFor, clientOf }: SignInDependencies,
  enabled: boolean,
): RouteHandler[] {
  return [
    handle(routes.startOidcSignIn, async ({ request, response, query }) => {
      if (!enabled) throw new ApiError('not_found');
      await throttle.take([['oidc start', clientOf(request)]]);
      return redirect(response, await (await authFor(request)).startOidc(query.returnTo));
    }),
    handle(routes.finishOidcSignIn, async ({ request, response, query }) => {
      if (!enabled) throw new ApiError('not_found');
      return redirect(response, await (await authFor(request)).finishOidc(request, query));
    }),
  ];
}
