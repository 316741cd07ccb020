import { accountAdminRoutes } from './accounts.ts';
import { auditLogRoutes } from './audit-log.ts';
import { keyRoutes } from './keys.ts';
import { signInRoutes } from './sign-in.ts';

export * from './accounts.ts';
export * from './audit-log.ts';
export * from './keys.ts';
export * from './sign-in.ts';

export const accountRoutes = { ...signInRoutes, ...keyRoutes, ...accountAdminRoutes, ...auditLogRoutes };
