import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findFreePort } from '@sluice/local-postgres';
import { installKafka } from './install-kafka.ts';
import type { ManagedProcess } from './manage-process.ts';
import { manageStore } from './manage-store.ts';

export interface KafkaOptions {
  port?: number;
  /** With a folder the broker keeps its topics across restarts; without one every start is empty. */
  dataDir?: string;
  /** Makes this the second broker, with id 2, of that node's cluster. */
  joins?: LocalKafka;
}

export interface LocalKafka extends ManagedProcess {
  brokers: string[];
  controllerPort: number;
}

const CLUSTER_ID = 'c2x1aWNlLWxvY2FsLWthZg';
const JVM_FLAGS = ['-Xmx512m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

function brokerProperties(folder: string, port: number, controllerPort: number, isFirst: boolean): string {
  return Object.entries({
    'process.roles': isFirst ? 'broker,controller' : 'broker',
    'node.id': isFirst ? 1 : 2,
    listeners: `PLAINTEXT://127.0.0.1:${port}${isFirst ? `,CONTROLLER://127.0.0.1:${controllerPort}` : ''}`,
    'controller.listener.names': 'CONTROLLER',
    'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
    'log.dirs': join(folder, 'data'),
    // As on most managed clusters, so that nothing comes to rely on it.
    'auto.create.topics.enable': false,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    'log.cleaner.dedupe.buffer.size': 4 * 1024 * 1024,
    'log.index.size.max.bytes': 1024 * 1024,
  })
    .map(([name, value]) => `${name}=${value}\n`)
    .join('');
}

/** Starts one Apache Kafka node on loopback, as broker and KRaft controller. */
export async function startKafka(options: KafkaOptions = {}): Promise<LocalKafka> {
  const java = [...JVM_FLAGS, '-cp', join(await installKafka(), '*')];
  const port = options.port ?? (await findFreePort());
  const controllerPort = options.joins?.controllerPort ?? (await findFreePort());
  const propertiesPath = (folder: string): string => join(folder, 'server.properties');

  const server = await manageStore(
    options.dataDir,
    (folder) => ({
      name: 'Kafka',
      command: 'java',
      args: [...java, 'kafka.Kafka', propertiesPath(folder)],
      isReady: (log) => log.includes('Kafka Server started'),
    }),
    async (folder) => {
      await writeFile(propertiesPath(folder), brokerProperties(folder, port, controllerPort, !options.joins));
      if (existsSync(join(folder, 'data', 'meta.properties'))) return;
      const clusterId = `--cluster-id=${CLUSTER_ID}`;
      const format = ['kafka.tools.StorageTool', 'format', clusterId, '--config', propertiesPath(folder)];
      await promisify(execFile)('java', [...java, ...format]);
    },
  );
  return { ...server, brokers: [`127.0.0.1:${port}`], controllerPort };
}
