import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs, { type Admin } from 'kafkajs';
import { z } from 'zod';
import { PrefixTakenError, type SchemaIds } from './bus.ts';

// A claim is an empty topic with the id as this setting. Of all who create a topic one succeeds, a setting never
// expires, and reading it takes no consumer group.
const idSetting = 'retention.bytes';
const unset = '-1';
const spreadPauseMs = 100;

const errorSchema = z.object({ type: z.string() });
const typesOf = (error: unknown): string[] =>
  (z.object({ errors: z.array(z.unknown()) }).safeParse(error).data?.errors ?? [error]).map(
    (one) => errorSchema.safeParse(one).data?.type ?? '',
  );

/** Whether the cluster's permissions or policies rule claims out, so that trying again cannot help. */
export function isClaimForbidden(error: unknown): boolean {
  return typesOf(error).some((type) =>
    /^(\w+_AUTHORIZATION_FAILED|POLICY_VIOLATION|INVALID_CONFIG|INVALID_REQUEST)$/.test(type),
  );
}

/** Ids by topic, of the topics that exist. */
async function readClaims(admin: Admin, topics: string[]): Promise<Map<string, string | undefined>> {
  const type = kafkajs.ConfigResourceTypes.TOPIC;
  try {
    const { resources } = await admin.describeConfigs({
      includeSynonyms: false,
      resources: topics.map((name) => ({ type, name, configNames: [idSetting] })),
    });
    return new Map(resources.map((one) => [one.resourceName, one.configEntries[0]?.configValue]));
  } catch (error) {
    if (!typesOf(error).includes('UNKNOWN_TOPIC_OR_PARTITION')) throw error;
    if (topics.length === 1) return new Map();
    // One missing topic fails the whole request.
    const each = await Promise.all(topics.map((topic) => readClaims(admin, [topic])));
    return new Map(each.flatMap((claims) => [...claims]));
  }
}

async function claimTopic(admin: Admin, topic: string, id: string): Promise<string | undefined> {
  const topics = [{ topic, numPartitions: 1, configEntries: [{ name: idSetting, value: id }] }];
  for (let tries = 0; tries < 30; tries += 1) {
    const claims = await readClaims(admin, [topic]);
    if (claims.has(topic)) return claims.get(topic);
    if (await admin.createTopics({ topics, waitForLeaders: false })) return id;
    // Someone was faster, and the brokers have yet to hear of it.
    await sleep(spreadPauseMs);
  }
  throw new Error(`${topic} exists and cannot be read`);
}

/** Claims what is free, and rejects at the first claim of another deployment. Gives the topics that hold no id. */
export async function claimPrefix(admin: Admin, prefix: string, ids: SchemaIds): Promise<string[]> {
  // In one order everywhere, so that whoever loses the first claim leaves the rest to the winner.
  const ordered = [...ids].toSorted(([a], [b]) => (a < b ? -1 : 1));
  const wanted = new Map(ordered.map(([schema, id]) => [`${prefix}sluice.owner.${schema}`, id]));
  const claims = await readClaims(admin, [...wanted.keys()]);
  const blank: string[] = [];
  // Those that exist go first, so that a deployment that is refused claims nothing on its way out.
  const isFree = ([topic]: [string, string]): number => Number(!claims.has(topic));
  for (const [topic, id] of [...wanted].toSorted((a, b) => isFree(a) - isFree(b))) {
    const owner = claims.get(topic) ?? (await claimTopic(admin, topic, id)) ?? unset;
    if (owner === unset) blank.push(topic);
    else if (owner !== id)
      throw new PrefixTakenError(
        `Bad setting KAFKA_TOPIC_PREFIX: a deployment with another database uses "${prefix}" on this Kafka. ` +
          'Give each deployment its own KAFKA_TOPIC_PREFIX and REDIS_KEY_PREFIX. ' +
          `If the prefix is yours and the other has left it, delete the topic ${topic}. ` +
          'If you wiped your own database, delete all topics under the prefix.',
      );
  }
  return blank;
}
