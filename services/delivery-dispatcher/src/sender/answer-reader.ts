import type { Clock } from '@sluice/service-kit';
import { util, type Dispatcher } from 'undici';

export const attemptTimeoutMs = 10_000;
const maxAnswerBytes = 4000;

export interface Answer {
  status: number | null;
  retryAfter: string | undefined;
  chunks: Buffer[];
  error: Error | undefined;
}

/** Reads the start of a receiver's answer, until a deadline. The `on…` methods are undici's lowest-level handler. */
export class AnswerReader implements Dispatcher.DispatchHandler {
  readonly #answer: Answer = { status: null, retryAfter: undefined, chunks: [], error: undefined };
  readonly #clock: Clock;
  readonly #deadlineMs: number;
  readonly #done: (answer: Answer) => void;
  #cancelTimer: () => void;
  #abort: ((reason: Error) => void) | undefined;
  #bytes = 0;

  constructor(clock: Clock, deadlineMs: number, done: (answer: Answer) => void) {
    this.#clock = clock;
    this.#deadlineMs = deadlineMs;
    this.#done = done;
    this.#cancelTimer = this.#startTimer();
  }

  onConnect(abort: (reason?: Error) => void): void {
    this.#abort = abort;
    if (this.#answer.error) abort(this.#answer.error);
  }

  onHeaders(status: number, raw: Buffer[]): boolean {
    if (status >= 200) this.#answer.status = status;
    if (status >= 300) this.#answer.retryAfter = util.parseHeaders(raw)['retry-after']?.toString();
    return true;
  }

  onData(chunk: Buffer): boolean {
    this.#answer.chunks.push(chunk.subarray(0, maxAnswerBytes - this.#bytes));
    this.#bytes += chunk.length;
    if (this.#bytes > maxAnswerBytes) this.#cutOff(new Error('the answer is long'));
    return true;
  }

  onComplete(): void {
    this.#cancelTimer();
    this.#done(this.#answer);
  }

  onError(error: Error): void {
    this.#answer.error ??= error;
    this.onComplete();
  }

  #startTimer(): () => void {
    return this.#clock.schedule(this.#deadlineMs - this.#clock.nowMs(), () => {
      if (this.#clock.nowMs() < this.#deadlineMs) this.#cancelTimer = this.#startTimer();
      else this.#cutOff(new Error(`no answer within ${attemptTimeoutMs / 1000} seconds`));
    });
  }

  #cutOff(error: Error): void {
    this.onError(error);
    this.#abort?.(error);
  }
}
