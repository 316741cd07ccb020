/** Where to go after signing in: a path of this console, and never another site. */
export function returnPath(wanted: string | undefined): string {
  return wanted !== undefined && /^\/(?![/\\])[!-~]*$/.test(wanted) ? wanted : '/';
}
