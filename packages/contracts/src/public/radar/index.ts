import { importRoutes } from './imports.ts';
import { projectRoutes } from './projects.ts';
import { rankingRoutes } from './rankings.ts';
import { registrationRoutes } from './registration.ts';
import { repoRoutes } from './repos.ts';
import { runRoutes } from './runs.ts';

export * from './filter.ts';
export * from './imports.ts';
export * from './projects.ts';
export * from './push-entry.ts';
export * from './rankings.ts';
export * from './registration.ts';
export * from './repos.ts';
export * from './runs.ts';
export * from './statistics.ts';

export const radarRoutes = {
  ...registrationRoutes,
  ...repoRoutes,
  ...projectRoutes,
  ...rankingRoutes,
  ...importRoutes,
  ...runRoutes,
};
