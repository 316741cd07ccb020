import cluster from 'node:cluster';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  countSetting,
  createLogger,
  gatheredOutput,
  parseSettings,
  StartupError,
  type Logger,
} from '@sluice/service-kit';
import { collectDefaultMetrics } from 'prom-client';
import { z } from 'zod';
import { joinCluster, superviseWorkers } from './cluster.ts';
import { collectGarbageLessOften } from './collect-garbage.ts';
import { hostSettingsSchema } from './host-settings.ts';
import type { ServiceDefinition } from './service-definition.ts';
import { startServices } from './start-services.ts';
import { whenAskedToStop } from './stop-signal.ts';

const gatewaySettingsSchema = z.object({
  SLUICE_GATEWAY_WORKERS: countSetting.max(64, 'must be at most 64').default(1),
  // Replicas and workers that each counted for themselves would multiply every quota and miss revocations.
  REDIS_URL: z.string('must be set for a gateway that runs alone'),
});

const stopSettingsSchema = z.object({
  // Load balancers need a moment to learn that a replica is leaving.
  SLUICE_STOP_DELAY_SECONDS: z
    .string()
    .regex(/^\d{1,3}$/, 'must be a whole number from 0 to 999')
    .transform(Number)
    .default(3),
});

async function serve(definition: ServiceDefinition, stopAsked: Promise<void>, logger: Logger): Promise<void> {
  const service = definition.name;
  const member = cluster.isWorker ? joinCluster() : undefined;
  const stopDelayMs = parseSettings(stopSettingsSchema, process.env).SLUICE_STOP_DELAY_SECONDS * 1000;
  const starting = startServices([definition], {
    env: process.env,
    logger,
    stopDelayMs,
    scrape: member?.scrape,
  });
  // A start may wait for ever on a full PostgreSQL, and has nothing to drain yet.
  const running = await Promise.race([starting, stopAsked.then(() => sleep(stopDelayMs))]);
  if (!running) return logger.info({ service }, 'stopped');
  collectGarbageLessOften();
  collectDefaultMetrics({ register: running.metrics, eventLoopMonitoringPrecision: 100 });
  member?.started(running.metrics);
  logger.info(
    { service, publicUrl: running.publicUrl, internalUrl: running.internalUrls.get(service) },
    'started',
  );
  await stopAsked;
  await running.stop();
  logger.info({ service }, 'stopped');
}

/** The whole life of a process that is one service: start, serve until SIGTERM or SIGINT, drain, exit. */
export async function runService(definition: ServiceDefinition): Promise<never> {
  const stopAsked = whenAskedToStop();
  try {
    const settings = parseSettings(hostSettingsSchema, process.env);
    if (!settings.KAFKA_BROKERS)
      throw new StartupError('Bad setting KAFKA_BROKERS: must be set for a service that runs alone');
    const logger = createLogger(settings.SLUICE_LOG_LEVEL, gatheredOutput());
    const mayFork = definition.name === 'gateway' && cluster.isPrimary;
    const workers = mayFork ? parseSettings(gatewaySettingsSchema, process.env).SLUICE_GATEWAY_WORKERS : 1;
    if (workers > 1) process.exit((await superviseWorkers(workers, stopAsked, logger)) ? 0 : 1);
    await serve(definition, stopAsked, logger);
  } catch (error) {
    if (!(error instanceof StartupError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
  process.exit(0);
}
