import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { createKeyedSemaphore, signalOf } from '@sluice/service-kit';
import type { SignInDependencies } from './dependencies.ts';
import type { Bucket } from './throttle.ts';

/** Runs an attempt to sign in if the throttle allows it, and counts it unless it gives an account's id. */
export type GuardSignIn = (
  call: { request: IncomingMessage; response: ServerResponse },
  email: string,
  attempt: () => Promise<string>,
) => Promise<string>;

// The pace at which a throttled client is refused, over however many connections it asks.
const refusalMs = 100;

/**
 * A client's attempts go one at a time, so a flood of them waits on its own connections and takes one database
 * connection and one thread. They queue by email first, so that a flood for one email takes a single place among the
 * other people at that address.
 */
export function createSignInGuard({ throttle, browsers, clientOf }: SignInDependencies): GuardSignIn {
  const queues = createKeyedSemaphore(1);

  return ({ request, response }, email, attempt) => {
    const browser = browsers.recognise(request, email);
    const client = clientOf(request);

    // An email's failures were guesses at one password, so a new one starts afresh. A client's own count stays.
    async function bucketsOf(): Promise<Bucket[]> {
      const passwordTag = await browsers.currentPasswordTag(email);
      if (browser?.passwordTag === passwordTag)
        return [
          ['browser', browser.id],
          ['browsers of email', email, passwordTag],
        ];
      return [
        ['email and client', email, passwordTag, client],
        ['email', email, passwordTag],
        ['client', client],
      ];
    }

    async function counted(): Promise<string> {
      const buckets = await bucketsOf();
      await throttle.take(buckets).catch(async (refusal: unknown) => {
        await sleep(refusalMs);
        throw refusal;
      });
      const accountId = await attempt();
      await throttle.giveBack(buckets);
      return accountId;
    }

    const signal = signalOf(response);
    const queue = browser?.passwordTag ?? client;
    return queues.run(`${queue} ${email}`, () => queues.run(queue, counted, signal), signal);
  };
}
