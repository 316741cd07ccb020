export interface Message {
  topic: string;
  key: string;
  value: string;
  /** Why the bus could not unpack what it received. The value is then those bytes, in base64. */
  unreadable?: string;
}

/** Takes messages of one topic, in order. If it rejects they come again. */
export type MessageHandler = (topic: string, messages: Message[]) => Promise<void>;

export interface Subscription {
  /** False while the subscription receives nothing because of a fault. */
  isHealthy(): boolean;
  stop(): Promise<void>;
}

/** Carries each message at least once to one member of every group that subscribes to its topic. */
export interface Bus {
  /** Resolves once the messages can no longer be lost. */
  publish(messages: Message[]): Promise<void>;
  subscribe(group: string, topics: readonly string[], handler: MessageHandler): Subscription;
  close(): Promise<void>;
}

export function groupByTopic(messages: readonly Message[]): Map<string, Message[]> {
  const byTopic = new Map<string, Message[]>();
  for (const message of messages) {
    const group = byTopic.get(message.topic);
    if (group) group.push(message);
    else byTopic.set(message.topic, [message]);
  }
  return byTopic;
}
