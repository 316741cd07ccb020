import { expect, test } from '@jest/globals';
import { describeBusContract } from '../test/bus-contract.ts';
import { createInProcessBus } from './in-process-bus.ts';

describeBusContract(createInProcessBus());

test('a message for a stopped group is refused, so that it stays in the outbox', async () => {
  const bus = createInProcessBus();
  await bus.subscribe('gateway', ['api.changed'], async () => {}).stop();
  await expect(bus.publish([{ topic: 'api.changed', key: 'k', value: 'v' }])).rejects.toThrow(
    'gateway is not running',
  );
});
