import { expect, test } from '@jest/globals';
import { createTestPlatform, schemaDrift } from '@sluice/testkit';
import { deliveryDispatcher } from './service.ts';

test('the Prisma models match the migrated tables', async () => {
  const platform = await createTestPlatform();
  try {
    const database = (await platform.start([deliveryDispatcher])).database('delivery-dispatcher');
    expect(await schemaDrift(new URL('../prisma/', import.meta.url), database)).toEqual([]);
  } finally {
    await platform.stop();
  }
});
