import { setFlagsFromString } from 'node:v8';
import { collectGarbageLessOften } from '@sluice/service-host';

/** Five services share this event loop, and PostgreSQL shares its cores, so everyone waits for a collection. */
export function tuneGarbageCollection(): void {
  collectGarbageLessOften();
  // A parallel scavenge stops the loop until its helper has had a core.
  setFlagsFromString('--no-parallel-scavenge');
}
