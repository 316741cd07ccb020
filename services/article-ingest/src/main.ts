import { runService } from '@sluice/service-host';
import { articleIngest } from './service.ts';

await runService(articleIngest);
