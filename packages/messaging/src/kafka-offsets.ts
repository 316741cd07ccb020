import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from '@sluice/service-kit';
import type { Admin, Consumer } from 'kafkajs';
import type { Progress } from './bus.ts';

const readEveryMs = 5000;
const staleAfterMs = 3 * readEveryMs;
// What kafkajs commits when it finds its offset gone and skips to the start. A group that never committed has -1.
const skippedToStart = -2;

/** This process's consumer while it is in the group, and its partitions by topic. */
export interface Member {
  consumer: Consumer;
  assigned: Record<string, number[]>;
}

interface Group {
  groupId: string;
  prefix: string;
  topics: readonly string[];
  member(this: void): Member | undefined;
}

export interface OffsetWatch {
  /** Compares the group's offsets with what Kafka holds. */
  read(this: void, admin: Admin): Promise<void>;
  keepReading(admin: Admin, signal: AbortSignal): Promise<void>;
  /** For a gap that the consumer has run into between two readings. */
  noteGap(topic: string, partition: number): void;
  progress(this: void): Progress;
}

/** Follows a group's lag, and reports the messages that Kafka deleted before the group had read them. */
export function createOffsetWatch({ groupId, prefix, topics, member }: Group, logger: Logger): OffsetWatch {
  const lag = new Map(topics.map((topic) => [topic, 0]));
  const lastGapMs = new Map<string, number>();
  const openGaps = new Set<string>();
  let readAtMs = -Infinity;

  function noteGap(fullTopic: string, partition: number, lost?: number): void {
    const topic = fullTopic.slice(prefix.length);
    lastGapMs.set(topic, Date.now());
    if (openGaps.has(`${fullTopic} ${partition}`)) return;
    openGaps.add(`${fullTopic} ${partition}`);
    logger.error({ group: groupId, topic, partition, lost }, 'Kafka deleted messages before they were read');
  }

  async function read(admin: Admin): Promise<void> {
    for (const topic of topics.map((name) => prefix + name)) {
      // The ranges first, or a message that is read and deleted between the two would look lost.
      const ranges = await admin.fetchTopicOffsets(topic);
      const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
      let waiting = 0;
      for (const { partition, low, high } of ranges) {
        const offset = Number(committed?.partitions.find((one) => one.partition === partition)?.offset ?? -1);
        const lost = offset === skippedToStart ? 0 : Number(low) - Math.max(offset, 0);
        waiting += Math.max(0, Number(high) - Math.max(offset, Number(low)));
        if (lost > 0) noteGap(topic, partition, lost);
        else openGaps.delete(`${topic} ${partition}`);
        // An emptied partition gives the consumer nothing to commit. Without a true offset, this gap would be
        // reported at every start, or the next one never.
        const needsOffset = low === high && (lost > 0 || offset === skippedToStart);
        if (needsOffset && member()?.assigned[topic]?.includes(partition))
          await member()?.consumer.commitOffsets([{ topic, partition, offset: low }]);
      }
      lag.set(topic.slice(prefix.length), waiting);
    }
    readAtMs = performance.now();
  }

  return {
    read,
    async keepReading(admin, signal) {
      for (;;) {
        await read(admin);
        await sleep(readEveryMs, undefined, { signal });
      }
    },
    noteGap,
    progress: () => ({ isCurrent: performance.now() - readAtMs < staleAfterMs, lag, lastGapMs }),
  };
}
