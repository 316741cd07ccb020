import { serviceNames, type ServiceName } from '@sluice/contracts/core';
import { startStack, type Stack } from '@sluice/infra/stack';
import type { Environment } from '@sluice/service-kit';
import type { RowContext } from './row.ts';

export interface RunningSluice {
  stack: Stack;
  adminKey: string;
  /** The services and the stores that were started for them. */
  pids(this: void): number[];
}

/**
 * Starts these services from their bundles, a process each, with PostgreSQL, Redis and Kafka. With
 * `SLUICE_TEST_KAFKA_BROKERS` a running broker is used, and its CPU is not counted.
 */
export async function startSluice(
  context: RowContext,
  services: readonly ServiceName[],
  env: Environment = {},
): Promise<RunningSluice> {
  const stack = await startStack({
    replicas: Object.fromEntries(serviceNames.map((name) => [name, services.includes(name) ? 1 : 0])),
    env: {
      KAFKA_BROKERS: process.env['SLUICE_TEST_KAFKA_BROKERS'],
      NODE_OPTIONS: process.env['SLUICE_BENCH_NODE_OPTIONS'],
      ...env,
    },
  });
  context.defer(() => stack.stop());
  const parts = [
    stack.postgres,
    stack.redis,
    stack.kafka,
    ...services.flatMap((name) => stack.replicasOf(name)),
  ];
  return {
    stack,
    adminKey: stack.env['SLUICE_ADMIN_KEY'] ?? '',
    pids: () => parts.flatMap((part) => part?.pid() ?? []),
  };
}
