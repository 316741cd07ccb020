import { join } from 'node:path';
import { whenAskedToStop } from '@sluice/service-host';
import { collectDefaultMetrics } from 'prom-client';
import { banner } from './banner.ts';
import { startEmbedded } from './start-embedded.ts';

/** The life of `sluice start`. */
export async function runEmbedded(): Promise<never> {
  const stopAsked = whenAskedToStop();
  // On a terminal, a line for every request would soon scroll the credentials away.
  const embedded = await startEmbedded({
    SLUICE_LOG_LEVEL: process.stdout.isTTY ? 'warn' : 'info',
    ...process.env,
  });
  collectDefaultMetrics({ register: embedded.services.metrics, eventLoopMonitoringPrecision: 100 });
  console.log(banner(embedded, process.env));

  const databaseLost = await Promise.race([
    stopAsked.then(() => false),
    embedded.databaseEnded.then(() => true),
  ]);
  await embedded.stop();
  if (databaseLost)
    throw new Error(`PostgreSQL ended. See ${join(embedded.dataDir, 'postgres', 'server.log')}.`);
  process.exit(0);
}
