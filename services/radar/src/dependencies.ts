import type { Calendar } from '@sluice/calendar';
import type { Database } from '@sluice/database';
import type { AddressGuard } from '@sluice/egress';
import type { Outbox } from '@sluice/messaging';
import type { Clock, Logger, Secrets } from '@sluice/service-kit';
import type { CatalogueTransaction } from './catalogue/catalogue-version.ts';
import type { PrismaClient } from './generated/client.ts';
import type { GitHub } from './github/github-client.ts';
import type { RadarMetrics } from './metrics.ts';
import type { NamePeriod } from './statistics/period-names.ts';

/** What the composition file hands to each feature. */
export interface Dependencies {
  database: Database;
  catalogueTransaction: CatalogueTransaction;
  prisma: PrismaClient;
  outbox: Outbox;
  clock: Clock;
  calendar: Calendar;
  namePeriod: NamePeriod;
  logger: Logger;
  secrets: Secrets;
  metrics: RadarMetrics;
  callbackGuard: AddressGuard;
  /** Undefined without a token. */
  github: GitHub | undefined;
}
