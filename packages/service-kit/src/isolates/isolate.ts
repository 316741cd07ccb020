import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { isUint8Array } from 'node:util/types';
import { Worker } from 'node:worker_threads';

/** A thread or a process, whose code answers each message with one. */
export interface Isolate {
  run<Result>(job: object, signal: AbortSignal): Promise<Result>;
  isRunning(): boolean;
  /** It no longer keeps this process from exiting. */
  unref(): void;
  end(): unknown;
}

/** As much as a thread has. A process's default is a quarter of it. */
const stackKib = 3900;

export class OutOfMemoryError extends Error {}

/** A bundle has the isolate's file beside it as JavaScript. From the sources, this code loads it through tsx. */
function loaderOf(file: string, beside: string): string | undefined {
  if (!beside.endsWith('.ts')) return undefined;
  const from = JSON.stringify(beside);
  return `require('node:module').createRequire(${from})('tsx/cjs/api').require('./${file}.ts', ${from})`;
}

/** Small buffers are parts of a pool. */
const ownsItsMemory = (value: unknown): value is Uint8Array<ArrayBuffer> =>
  isUint8Array(value) && value.byteLength === value.buffer.byteLength;

/**
 * Runs `<name>.thread.ts`, from the folder of the module whose `import.meta.url` is `beside`.
 * The buffers among a job's fields move to the thread, and are empty here afterwards.
 */
export function startThread(name: string, beside: string): Isolate {
  const loader = loaderOf(`${name}.thread`, beside);
  const thread = loader
    ? new Worker(loader, { eval: true, execArgv: [] })
    : new Worker(new URL(`${name}.thread.js`, beside));
  return {
    async run(job, signal) {
      thread.postMessage(
        job,
        Object.values(job)
          .filter(ownsItsMemory)
          .map(({ buffer }) => buffer),
      );
      const [result] = await once(thread, 'message', { signal });
      return result;
    },
    isRunning: () => thread.threadId !== -1,
    unref: () => thread.unref(),
    end: () => thread.terminate(),
  };
}

/**
 * Runs `<name>.process.ts`, for work whose memory a user chooses. A thread's limit will not do: one large allocation
 * past it makes V8 abort the whole process. Here that fails the job with `OutOfMemoryError`.
 */
export function startProcess(name: string, beside: string, maxHeapMib: number): Isolate {
  const loader = loaderOf(`${name}.process`, beside);
  const code = loader ? ['--eval', loader] : [fileURLToPath(new URL(`${name}.process.js`, beside))];
  const limits = [
    `--max-old-space-size=${maxHeapMib}`,
    '--max-semi-space-size=4',
    `--stack-size=${stackKib}`,
  ];
  const node = [process.execPath, ...limits, ...code];
  // Core dumps would let that user fill the disk.
  const child = spawn('/bin/sh', ['-c', 'ulimit -c 0; exec "$@"', 'sh', ...node], {
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    env: { ...process.env, NODE_OPTIONS: '' },
    // Ctrl-C must not end a job that a stop still waits for. It exits when its channel closes.
    detached: true,
  });
  const ended = new AbortController();
  child.on('error', (error) => ended.abort(error));
  child.on('exit', (status, signal) =>
    ended.abort(
      signal === 'SIGABRT' || signal === 'SIGTRAP'
        ? new OutOfMemoryError(`${name} ran out of memory`)
        : new Error(`${name} ended with ${signal ?? status}`),
    ),
  );
  return {
    run: <Result>(job: object, signal: AbortSignal) =>
      new Promise<Result>((resolve, reject) => {
        const fail = (): void => reject(ended.signal.reason ?? signal.reason);
        for (const one of [signal, ended.signal]) one.addEventListener('abort', fail);
        child.once('message', (result: Result) => {
          ended.signal.removeEventListener('abort', fail);
          resolve(result);
        });
        child.send(job);
      }),
    isRunning: () => !ended.signal.aborted,
    unref() {
      child.unref();
      child.channel?.unref();
    },
    end: () => child.kill('SIGKILL'),
  };
}
