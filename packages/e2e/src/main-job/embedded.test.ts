import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startEmbedded } from '@sluice/cli';
import { describeMainJob } from '../../test/main-job.ts';

describeMainJob(async (env) => {
  const SLUICE_DATA_DIR = await mkdtemp(join(tmpdir(), 'sluice-main-job-'));
  const embedded = await startEmbedded({ ...env, SLUICE_DATA_DIR, SLUICE_LOG_LEVEL: 'error' });
  return { ...embedded, stop: () => embedded.stop().finally(() => rm(SLUICE_DATA_DIR, { recursive: true })) };
});
