import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { secretsPath, whenAskedToStop } from '@sluice/service-host';
import { countSetting, parseSettings } from '@sluice/service-kit';
import { z } from 'zod';
import { startStack } from './start-stack.ts';

const stopAsked = whenAskedToStop();
try {
  const { values } = parseArgs({ options: { replicas: { type: 'string', default: '1' } } });
  const { replicas } = parseSettings(z.object({ replicas: countSetting }), values);
  console.log('Starting PostgreSQL, Redis, Kafka and the five services. The first start also fetches Kafka.');
  const stack = await startStack({
    dataDir: '.stack',
    replicas,
    env: { SLUICE_PORT: '8080', ...process.env },
  });
  console.log(`
Sluice is running at ${stack.urls.join(' and ')}

  First admin  ${secretsPath(stack.dataDir)}
  Logs         ${join(stack.dataDir, 'logs')}
  Kafka        ${stack.env['KAFKA_BROKERS']}

Ctrl-C stops everything.`);
  await stopAsked;
  await stack.stop();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
