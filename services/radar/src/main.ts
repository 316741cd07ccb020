import { runService } from '@sluice/service-host';
import { radar } from './service.ts';

await runService(radar);
