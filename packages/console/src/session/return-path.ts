import { consolePathPattern } from '@sluice/contracts/public';

/** Where to go after signing in: a path of this console, and never another site. */
export function returnPath(wanted: string | undefined): string {
  return wanted !== undefined && consolePathPattern.test(wanted) ? wanted : '/';
}
