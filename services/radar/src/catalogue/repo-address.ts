// Managed accounts have an underscore in their login, and some old logins end in a hyphen.
const ownerAndName = /^([a-z\d][\w-]{0,38})\/([\w.-]{1,104})($|[/?#].*)/i;
const githubPrefix =
  /^(?:(?:git\+)?(?:https?|ssh|git):\/\/|\/\/)?(?:git@)?(?:www\.)?github\.com(?::(?:22|443)\/|[:/])/i;

/** `owner/name` from what people paste, or undefined if it names no repository on github.com. */
export function parseRepoAddress(text: string): string | undefined {
  const trimmed = text.trim();
  const path = trimmed.replace(githubPrefix, '');
  const [, owner, nameWithSuffix, rest = ''] = ownerAndName.exec(path) ?? [];
  // Without the host, a/b/c could as well be a path on another one.
  if (path === trimmed && /^\/[^?#]/.test(rest)) return undefined;
  const name = nameWithSuffix?.replace(/\.git$/i, '');
  if (!name || name.length > 100 || name === '.' || name === '..') return undefined;
  return `${owner}/${name}`;
}
