import base from './jest.config.js';

/** The fault drills. Each file starts the stores that it breaks. */
export default {
  ...base,
  testMatch: ['**/*.faults.test.ts'],
  testPathIgnorePatterns: ['/node_modules/'],
  globalSetup: undefined,
  globalTeardown: undefined,
  testTimeout: 600_000,
};
