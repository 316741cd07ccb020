import { expect, test } from '@jest/globals';
import { createTestPlatform, eventually, testCaller } from '@sluice/testkit';
import { notesService } from '../../test/notes-service/notes-service.ts';

test('a service stops while the bus does not answer, and its next start sends the event', async () => {
  const platform = await createTestPlatform();
  try {
    const { bus } = platform;
    const publish = bus.publish.bind(bus);
    const asked = new Promise((resolve) => (bus.publish = () => new Promise(() => resolve())));
    const first = await platform.start([notesService({})]);
    await first.agent('radar', testCaller()).post('/api/v1/notes').send({ text: 'kept' }).expect(201);
    await asked;
    await first.stop();

    bus.publish = publish;
    const second = await platform.start([notesService({})]);
    await eventually(async () =>
      expect(await second.database('radar').query('SELECT text FROM heard')).toEqual([{ text: 'kept' }]),
    );
  } finally {
    await platform.stop();
  }
});
