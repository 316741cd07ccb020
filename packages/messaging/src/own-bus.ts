import { createWorker, systemClock, type Logger } from '@sluice/service-kit';
import pTimeout from 'p-timeout';
import { PrefixTakenError, type Bus, type SchemaIds } from './bus.ts';

const startWaitMs = 5000;
const claimEveryMs = 10_000;

export interface OwnBus extends Bus {
  /** True while another deployment holds the prefix. Nothing is published or consumed then. */
  isTaken(): boolean;
}

interface Dependencies {
  schema: string;
  /** The service's own id, and those of the services known to belong with it. */
  readIds(this: void): Promise<SchemaIds>;
  onForeign(this: void, topic: string, count: number): void;
  logger: Logger;
}

/**
 * One service's use of a bus that other deployments may share: it holds the prefix, marks what the service
 * publishes, and drops what another deployment marked. Rejects if the prefix is taken, but not for a bus that is
 * down. Closing it leaves the shared bus open.
 */
export async function ownBus(
  bus: Bus,
  { schema, readIds, onForeign, logger }: Dependencies,
): Promise<OwnBus> {
  const { claim } = bus;
  if (!claim) return { ...bus, isTaken: () => false, async close() {} };
  let ids = await readIds();
  let taken = false;
  const ownMark = `${schema}:${ids.get(schema)}`;

  // Other teams and the first release mark nothing.
  function isForeign(mark = ''): boolean {
    const [sender = '', id] = mark.split(':');
    return ids.has(sender) && ids.get(sender) !== id;
  }

  await pTimeout(claim(ids), { milliseconds: startWaitMs }).catch((error: unknown) => {
    if (error instanceof PrefixTakenError) throw error;
  });

  const worker = createWorker({
    name: 'kafka claim',
    clock: systemClock,
    logger,
    async run(signal) {
      ids = await readIds().catch(() => ids);
      signal.throwIfAborted();
      try {
        await pTimeout(claim(ids), { milliseconds: Infinity, signal });
        taken = false;
      } catch (error) {
        taken ||= error instanceof PrefixTakenError;
        throw error;
      }
      return claimEveryMs;
    },
  });
  worker.start();

  return {
    isTaken: () => taken,
    publish: (messages) => bus.publish(messages, ownMark),
    subscribe: (group, topics, handler) =>
      bus.subscribe(group, topics, async (topic, messages) => {
        const own = messages.filter(({ mark }) => !isForeign(mark));
        if (own.length > 0) await handler(topic, own);
        const count = messages.length - own.length;
        if (count === 0) return;
        logger.error({ topic, count }, 'skipped messages of another deployment; see KAFKA_TOPIC_PREFIX');
        onForeign(topic, count);
      }),
    close: () => worker.stop(),
  };
}
