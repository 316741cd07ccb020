import { groupByTopic, type Bus, type MessageHandler } from './bus.ts';

/**
 * Hands messages straight to the handlers in this process. It stores nothing: when a handler fails or its
 * group has stopped, `publish` rejects, and the messages stay in the publisher's outbox.
 */
export function createInProcessBus(): Bus {
  const groups = new Map<string, { topics: readonly string[]; members: MessageHandler[] }>();
  return {
    async publish(messages) {
      for (const [topic, ofTopic] of groupByTopic(messages)) {
        for (const [name, { topics, members }] of groups) {
          if (!topics.includes(topic)) continue;
          const [member] = members;
          if (!member) throw new Error(`${name} is not running`);
          await member(topic, ofTopic);
        }
      }
    },
    subscribe(name, topics, handler) {
      const group = groups.get(name) ?? { topics, members: [] };
      groups.set(name, group);
      group.members.push(handler);
      return {
        isHealthy: () => true,
        async stop() {
          group.members = group.members.filter((member) => member !== handler);
        },
      };
    },
    async close() {},
  };
}
