export { default } from '@sluice/database/prisma-config';
