import { setFlagsFromString } from 'node:v8';

/**
 * Five services share this event loop, and PostgreSQL shares its cores, so everyone waits for a collection. Call it once
 * the code has loaded: V8 drops cached code that was made under other flags.
 */
export function tuneGarbageCollection(): void {
  // V8 would mark the whole heap again after a few megabytes, which one upload brings twice a second.
  setFlagsFromString('--heap-growing-percent=200');
  // A parallel scavenge stops the loop until its helper has had a core.
  setFlagsFromString('--no-parallel-scavenge');
}
