export const credentialMask = '***';

/** The part of a URL that is its secret. A user name without a password is a token. */
export function secretPartOf(url: URL): 'password' | 'username' {
  return url.password ? 'password' : 'username';
}

/** A callback URL as lists and admins see it. */
export function maskCallbackUrl(callbackUrl: string): string {
  const url = URL.canParse(callbackUrl) ? new URL(callbackUrl) : undefined;
  if (!url?.[secretPartOf(url)]) return callbackUrl;
  url[secretPartOf(url)] = credentialMask;
  return url.href;
}
