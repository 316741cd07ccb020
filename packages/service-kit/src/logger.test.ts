import { expect, test } from '@jest/globals';
import { createLogger } from './logger.ts';

test("a client error's headers and values stay out of the log", () => {
  const lines = [];
  const err = Object.assign(new Error('refused'), {
    code: 'E1',
    config: { headers: { authorization: 'Bearer hush' } },
  });
  createLogger('info', { write: (line) => void lines.push(line) }).error({ err }, 'failed');
  expect(JSON.parse(lines[0]).err).toMatchObject({ message: 'refused', code: 'E1' });
  expect(lines[0]).not.toContain('hush');
});
