import { createCalendar } from '@sluice/calendar';
import { cidrSchema, createAddressGuard } from '@sluice/egress';
import { defineService } from '@sluice/service-host';
import { httpUrlSetting, listSetting } from '@sluice/service-kit';
import { z } from 'zod';
import { createCatalogueTransaction } from './catalogue/catalogue-version.ts';
import { projectRoutes } from './catalogue/project-routes.ts';
import { repoRoutes } from './catalogue/repo-routes.ts';
import type { Dependencies } from './dependencies.ts';
import { feedRoutes } from './feed/feed-routes.ts';
import { PrismaClient } from './generated/client.ts';
import { createGitHub } from './github/github-client.ts';
import { importRoutes } from './imports/import-routes.ts';
import { createMetrics } from './metrics.ts';
import { rankingRoutes } from './rankings/ranking-routes.ts';
import { registrationRoutes } from './registration/registration-routes.ts';
import { runJobs } from './runs/run-jobs.ts';
import { runRoutes } from './runs/run-routes.ts';
import { createRunWorker } from './runs/run-worker.ts';
import { createPeriodNamer } from './statistics/period-names.ts';

export const radar = defineService({
  name: 'radar',
  schema: 'radar',
  migrations: new URL('../migrations/radar/', import.meta.url),
  settings: z.object({
    GITHUB_TOKEN: z
      .string()
      .trim()
      .regex(/^[!-~]+$/, 'must be a token without spaces')
      .optional(),
    GITHUB_API_URL: httpUrlSetting.default('https://api.github.com'),
    SLUICE_CALLBACK_ALLOW_CIDRS: listSetting.pipe(z.array(cidrSchema)).default([]),
  }),
  create({ settings, database, outbox, clock, logger, secrets, notifications, metrics: registry }) {
    const calendar = createCalendar(settings.SLUICE_TIMEZONE);
    const metrics = createMetrics(registry, database);
    const { GITHUB_TOKEN: token, GITHUB_API_URL: apiUrl } = settings;
    const dependencies: Dependencies = {
      database,
      catalogueTransaction: createCatalogueTransaction(database),
      prisma: new PrismaClient({ adapter: database.adapter }),
      outbox,
      clock,
      calendar,
      namePeriod: createPeriodNamer(calendar),
      logger,
      secrets,
      metrics,
      callbackGuard: createAddressGuard(settings.SLUICE_CALLBACK_ALLOW_CIDRS),
      github:
        token === undefined
          ? undefined
          : createGitHub({ token, apiUrl, clock, requests: metrics.githubRequests }),
    };
    const runWorker = createRunWorker(dependencies);
    notifications.on('runs', () => runWorker.wake());

    const features = [
      registrationRoutes,
      repoRoutes,
      projectRoutes,
      rankingRoutes,
      importRoutes,
      runRoutes,
      feedRoutes,
    ];
    return {
      routes: features.flatMap((routesOf) => routesOf(dependencies)),
      workers: [runWorker],
      jobs: runJobs(dependencies),
    };
  },
});
