import { expect, test } from '@jest/globals';
import { z } from 'zod';
import { parseSettings, portSetting, timeZoneSetting } from './settings.ts';

const schema = z.object({
  PORT: portSetting.default(8080),
  ZONE: timeZoneSetting.default('UTC'),
  SECRET: z.string(),
});

test('an empty variable counts as unset', () => {
  expect(parseSettings(schema, { PORT: '', SECRET: 's' })).toEqual({ PORT: 8080, ZONE: 'UTC', SECRET: 's' });
});

test('one line names every bad setting and shows no value', () => {
  expect(() => parseSettings(schema, { PORT: 'eighty', ZONE: 'Mars/Olympus' })).toThrow(
    /^Bad setting PORT: must be a port number from 0 to 65535; ZONE: must be an IANA time zone, like Asia\/Shanghai; SECRET: must be set$/,
  );
});
