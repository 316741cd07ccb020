import { join } from 'node:path';
import { whenAskedToStop } from '@sluice/service-host';
import type { Environment } from '@sluice/service-kit';
import { collectDefaultMetrics } from 'prom-client';
import { applyConfiguration } from '../configuration/apply-configuration.ts';
import { readConfiguration } from '../configuration/read/read-configuration.ts';
import { summarise } from '../configuration/report-changes.ts';
import { connect } from '../connect.ts';
import { banner } from './banner.ts';
import { startEmbedded } from './start-embedded.ts';
import { tuneGarbageCollection } from './tune-garbage-collection.ts';

export interface StartOptions {
  config?: string;
  encoding?: string;
}

/** The life of `sluice start`. */
export async function runEmbedded({ config, encoding }: StartOptions): Promise<never> {
  const read = config === undefined ? undefined : await readConfiguration(config, process.env, encoding);
  const stopAsked = whenAskedToStop();
  async function configure(url: string, env: Environment): Promise<void> {
    if (!read) return;
    const applying = applyConfiguration(connect({ url, key: env['SLUICE_ADMIN_KEY'] }), read, {});
    const changes = await Promise.race([applying, stopAsked.then(() => undefined)]);
    if (!changes) throw new Error(`Stopped before ${config} was applied. The next start goes on with it.`);
    console.log(`Applied ${config}: ${summarise(changes)}`);
  }
  // On a terminal, a line for every request would soon scroll the credentials away.
  const settings = { SLUICE_LOG_LEVEL: process.stdout.isTTY ? 'warn' : 'info', ...process.env };
  const embedded = await startEmbedded(settings, undefined, configure);
  tuneGarbageCollection();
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
