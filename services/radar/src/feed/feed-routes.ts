import * as internal from '@sluice/contracts/internal';
import { handle, type RouteHandler } from '@sluice/service-kit';
import { describeMatches } from '../catalogue/describe-matches.ts';
import type { Dependencies } from '../dependencies.ts';
import { createPageReader } from './read-page.ts';

export function feedRoutes(dependencies: Dependencies): RouteHandler[] {
  const { database, namePeriod } = dependencies;
  const readPage = createPageReader(dependencies);
  return [
    handle(internal.describeMatches, async ({ body: { accountId, filters, cadence } }) => {
      const { earliestPeriod, ...matches } = await describeMatches(database, accountId, filters, cadence);
      return { ...matches, earliestPeriod: earliestPeriod && namePeriod(cadence, earliestPeriod).period };
    }),
    handle(internal.readFeedPage, ({ body }) => readPage(body)),
  ];
}
