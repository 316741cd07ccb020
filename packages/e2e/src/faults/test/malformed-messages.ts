import { serviceNames } from '@sluice/contracts/core';
import { allTopics } from '@sluice/contracts/events';
import { eventually } from '@sluice/testkit';
import { collect } from './http.ts';
import { patienceMs, type World } from './world.ts';

export const malformedValues = [
  '{"cut off": \0',
  '',
  JSON.stringify({
    id: 'msg_drill',
    type: 'drill',
    occurredAt: '2027-01-01T00:00:00Z',
    data: { wrong: true },
  }),
];

/** All have one key, so each waits in its partition behind the one before. */
export async function sendMalformedMessages({ bus }: World): Promise<void> {
  for (const value of malformedValues)
    await eventually(
      () => bus.publish(allTopics.map((topic) => ({ topic, key: 'drill', value }))),
      patienceMs,
    );
}

/** The distinct values that the admin's lists hold, by `<service> <topic>`. A redelivered message is listed twice. */
export async function listDeadLetters({ admin }: World): Promise<Record<string, Set<string>>> {
  const listed: Record<string, Set<string>> = {};
  for (const service of serviceNames) {
    for (const { topic, value } of await collect(admin.paginate.listDeadLetters({ params: { service } })))
      (listed[`${service} ${topic}`] ??= new Set()).add(value);
  }
  return listed;
}
