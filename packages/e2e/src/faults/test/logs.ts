import { readFile } from 'node:fs/promises';
import type { ServiceName } from '@sluice/contracts/core';
import type { World } from './world.ts';

/** The lines of a service's replicas that hold the text. */
export async function searchLogs({ stack }: World, service: ServiceName, text: string): Promise<any[]> {
  const logs = await Promise.all(stack.replicasOf(service).map(({ logPath }) => readFile(logPath, 'utf8')));
  return logs
    .flatMap((log) => log.split('\n'))
    .filter((line) => line.includes(text))
    .map((line) => JSON.parse(line));
}
