import type { LookupAddress } from 'node:dns';
import { lookup, Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createKeyedSemaphore } from '@sluice/service-kit';

export type ResolveHost = (hostname: string) => Promise<LookupAddress[]>;

const patienceMs = 200;
const longestWaitMs = 10_000;

const askSystem: ResolveHost = (hostname) => lookup(hostname, { all: true });

async function askNameServers(hostname: string): Promise<LookupAddress[]> {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  const answers = await Promise.allSettled([resolver.resolve4(hostname), resolver.resolve6(hostname)]);
  const addresses = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  return addresses.map((address) => ({ address, family: isIP(address) }));
}

/**
 * For names that users chose. The system's resolver knows the hosts file and the search domains, but Node runs it on two
 * threads, which one account's silent name server could hold. So these names get one of the threads, and a name that
 * has waited a moment is put to the name servers directly, which takes none.
 */
export function createHostResolver(system = askSystem, nameServers = askNameServers): ResolveHost {
  const thread = createKeyedSemaphore(1);

  return async (hostname) => {
    const answered = new AbortController();
    const { signal } = answered;
    const timer = setTimeout(
      () => answered.abort(new Error(`${hostname} was not resolved in time`)),
      longestWaitMs,
    ).unref();
    const bySystem = thread.run('', () => system(hostname), signal);
    const directly = sleep(patienceMs, hostname, { signal })
      .then(nameServers)
      .then((addresses) => (addresses.length > 0 ? addresses : bySystem));
    return Promise.race([bySystem, directly]).finally(() => {
      clearTimeout(timer);
      answered.abort();
    });
  };
}
