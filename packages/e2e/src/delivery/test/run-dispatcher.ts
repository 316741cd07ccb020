// A dispatcher in a process of its own, for a test to kill. It ends by itself if that test does not.
import { deliveryDispatcher } from '@sluice/delivery-dispatcher';
import { startServices } from '@sluice/service-host';

setTimeout(() => process.exit(1), 100_000);
await startServices([deliveryDispatcher], { env: process.env });
