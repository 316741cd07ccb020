import { constants, setPriority } from 'node:os';
import { parentPort } from 'node:worker_threads';
import type { ErrorCode, Language } from '@sluice/contracts/core';
import { ApiError } from '@sluice/service-kit';
import { findShadowed, type PlansAndDocument } from './find-shadowed.ts';
import { parseApiBody, type RawBody } from './parse-api-body.ts';

export type Job = RawBody | (PlansAndDocument & { language: Language });

export type Outcome<Result> = { result: Result } | { code: ErrorCode; detail?: string };

// A fault names its field, and a sender chooses how long a name is.
const maxDetailLength = 8192;

function outcomeOf(job: Job): Outcome<unknown> {
  try {
    return { result: 'route' in job ? parseApiBody(job) : findShadowed(job) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { code: error.code, detail: error.toBody(job.language).error.detail?.slice(0, maxDetailLength) };
  }
}

// Only Linux gives each thread a priority of its own. This one leaves a tenth of a busy core; the lowest leaves a
// seventieth, in which an ordinary document would run out of time.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);

parentPort?.on('message', (job: Job) => parentPort?.postMessage(outcomeOf(job)));
