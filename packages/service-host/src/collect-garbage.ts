import { setFlagsFromString } from 'node:v8';

/**
 * Lets the heap triple between two full collections. V8 would mark it all again after a few megabytes, which large bodies
 * bring once or twice a second. Call it once the code has loaded: V8 drops cached code that was made under other flags.
 */
export function collectGarbageLessOften(): void {
  setFlagsFromString('--heap-growing-percent=200');
}
