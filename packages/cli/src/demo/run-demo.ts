import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@sluice/client';
import { whenAskedToStop } from '@sluice/service-host';
import { startEmbedded, type Embedded } from '../embedded/start-embedded.ts';
import { startDemoReceiver } from './demo-receiver.ts';
import { loadSampleData } from './load-sample-data.ts';
import { heading } from './narrate.ts';
import type { DemoUser } from './platform-steps.ts';
import { playMainJob, type Stage } from './play-main-job.ts';
import { populate } from './populate.ts';
import { startWeatherApi } from './weather-api.ts';

export interface DemoOptions {
  keep?: boolean;
  port: string;
}

async function offerForBrowsing(stage: Stage, caller: DemoUser, { env }: Embedded): Promise<void> {
  const owner = await populate(stage, caller);
  await loadSampleData(stage);
  heading(`The demo stays running at ${stage.url}`);
  console.table({
    admin: {
      email: env['SLUICE_ADMIN_EMAIL'],
      password: env['SLUICE_ADMIN_PASSWORD'],
      key: env['SLUICE_ADMIN_KEY'],
    },
    owner: { email: owner.email, password: owner.password, key: owner.key.secret },
    caller: { email: caller.email, password: caller.password, key: caller.key.secret },
  });
  console.log('All of its data is synthetic. Ctrl-C stops it and deletes the data.');
}

/** The life of `sluice demo`. */
export async function runDemo({ keep, port }: DemoOptions): Promise<never> {
  const stopAsked = whenAskedToStop();
  const dataDir = await mkdtemp(join(tmpdir(), 'sluice-demo-'));
  let embedded: Embedded | undefined;
  try {
    console.log('Starting a temporary Sluice. Its data is synthetic; every answer below is real.');
    // The user's own settings stay out, so that the demo can never write to a real database or broker.
    embedded = await startEmbedded({
      SLUICE_DATA_DIR: dataDir,
      SLUICE_PORT: port,
      SLUICE_CALLBACK_ALLOW_CIDRS: '127.0.0.0/8',
      SLUICE_LOG_LEVEL: 'error',
      SLUICE_CONSOLE_DIR: process.env['SLUICE_CONSOLE_DIR'],
    });
    const { url, env } = embedded;
    const stage = {
      url,
      admin: createClient({ baseUrl: url, key: env['SLUICE_ADMIN_KEY'] }),
      upstreamUrl: (await startWeatherApi()).url,
      receiver: await startDemoReceiver(),
    };
    const caller = await Promise.race([playMainJob(stage), stopAsked.then(() => undefined)]);
    if (keep && caller)
      await Promise.race([offerForBrowsing(stage, caller, embedded).then(() => stopAsked), stopAsked]);
    else if (caller) console.log('\nDone. With --keep, the demo stays running for a look at the console.');
  } finally {
    await embedded?.stop();
    await rm(dataDir, { recursive: true, force: true });
  }
  process.exit(0);
}
