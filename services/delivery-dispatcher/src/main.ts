import { runService } from '@sluice/service-host';
import { deliveryDispatcher } from './service.ts';

await runService(deliveryDispatcher);
