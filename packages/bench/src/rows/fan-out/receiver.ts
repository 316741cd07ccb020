import { once } from 'node:events';
import { createServer } from 'node:http';
import { listen } from '@sluice/service-kit';
import type { RowContext, Run } from '../../harness/row.ts';

export const subscriptionCount = 1000;
export const repoCount = 1000;
const roundTimeoutMs = 300_000;

export interface FanOutReceiver {
  /** Subscription number n posts to `<url>/<n>`. */
  url: string;
  /** A body of the latest round. */
  sample(): Buffer;
  /** Times rounds from `start` until each subscription has had one signed body of all repositories. */
  runRounds(seconds: number, prepare: () => Promise<unknown>, start: () => Promise<unknown>): Promise<Run>;
}

export async function startFanOutReceiver(context: RowContext): Promise<FanOutReceiver> {
  const progress = new EventTarget();
  const arrivalsMs = new Map<string, number>();
  let sample: Buffer[] = [];
  let wrong = 0;
  const eventIds = new Set<unknown>();
  let repeats = 0;

  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const { url = '', headers } = request;
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => {
      response.writeHead(204).end();
      // Delivery is at least once: a retry after a timeout costs its sender time, and is no wrong answer.
      if (eventIds.has(headers['x-webhook-id'])) return void (repeats += 1);
      eventIds.add(headers['x-webhook-id']);
      const head = Buffer.concat(chunks, 600).toString();
      const isWhole =
        head.includes(`"counts":{"repos":${repoCount},"periods":${repoCount}}`) &&
        head.includes('"last":true');
      if (!isWhole || !('x-webhook-signature' in headers) || arrivalsMs.has(url)) wrong += 1;
      arrivalsMs.set(url, performance.now());
      sample = chunks;
      if (arrivalsMs.size === subscriptionCount) progress.dispatchEvent(new Event('complete'));
    });
  });
  const listening = await listen(server, { host: '127.0.0.1', port: 0, setting: 'port' });
  context.defer(() => listening.close(0));

  return {
    url: listening.url,
    sample: () => Buffer.concat(sample),
    async runRounds(seconds, prepare, start) {
      const run: Run = { operations: 0, seconds: 0, latenciesMs: [] };
      while (run.seconds < seconds) {
        await prepare();
        arrivalsMs.clear();
        const startedMs = performance.now();
        await Promise.all([
          once(progress, 'complete', { signal: AbortSignal.timeout(roundTimeoutMs) }),
          start(),
        ]);
        run.seconds += (performance.now() - startedMs) / 1000;
        run.operations += subscriptionCount;
        for (const arrivalMs of arrivalsMs.values()) run.latenciesMs.push(arrivalMs - startedMs);
        const entries = Buffer.concat(sample).toString().split('"repoId"').length - 1;
        if (wrong > 0 || entries !== repoCount)
          throw new Error(`${wrong} bodies were wrong; the last had ${entries} entries`);
      }
      if (repeats > 0) console.error(`${repeats} bodies so far came again under their event id`);
      return run;
    },
  };
}
