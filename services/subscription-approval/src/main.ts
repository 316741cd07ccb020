import { runService } from '@sluice/service-host';
import { subscriptionApproval } from './service.ts';

await runService(subscriptionApproval);
