import { runService } from '@sluice/service-host';
import { gateway } from './service.ts';

await runService(gateway);
