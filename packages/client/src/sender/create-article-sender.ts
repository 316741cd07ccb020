import { checkInput } from '@sluice/contracts/core';
import { articleEventSchema, type ArticleCounts, type SentArticle } from '@sluice/contracts/public';
import { SluiceError } from '../api/sluice-error.ts';
import { rootOf } from '../api/transport.ts';
import { stringifyJson } from '../json.ts';
import { openOutboxFolder, type SetAside } from './outbox-folder.ts';
import { sendEvent, type Connection } from './send-event.ts';
import { faultOf, roomIn, splitIntoEvents } from './split-events.ts';

export interface ArticleSenderOptions extends Connection {
  /** Names the sending program. */
  source: string;
  /** The folder that holds events until they are accepted. Give each ingest key its own. */
  outboxDir: string;
}

export interface EnqueueOptions {
  source?: string;
  /** When these articles were as they are given. Now by default. */
  sentAt?: string;
  /** Names the article at an index in a reason, like `line 7`. */
  placeOf?: (index: number) => string;
}

export interface SendReport {
  /** Summed over the accepted events. */
  counts: ArticleCounts;
  setAside: SetAside[];
}

export interface ArticleSender {
  /** Checks the articles and writes them to the outbox, with no network. A bad one is set aside alone. */
  enqueue(
    articles: readonly unknown[],
    options?: EnqueueOptions,
  ): Promise<{ events: number; setAside: SetAside[] }>;
  /**
   * Sends the outbox, oldest first, until it is empty, waiting out any outage. A wrong key, clock or
   * address rejects with a `SluiceError` and leaves the events where they are.
   */
  flush(options?: { signal?: AbortSignal }): Promise<SendReport>;
  /** `enqueue`, then `flush`. */
  send(
    articles: readonly SentArticle[],
    options?: EnqueueOptions & { signal?: AbortSignal },
  ): Promise<SendReport>;
}

const envelopeSchema = articleEventSchema.pick({ source: true, sent_at: true });

function isFaultOfEvent(error: unknown): error is SluiceError {
  return (
    error instanceof SluiceError &&
    (error.status === 413 || ['invalid_body', 'event_conflict'].includes(error.code))
  );
}

export function createArticleSender(senderOptions: ArticleSenderOptions): ArticleSender {
  for (const name of ['baseUrl', 'keyId', 'secret', 'outboxDir'] as const) {
    if (!senderOptions[name]) throw new TypeError(`${name} is missing or empty`);
  }
  const connection = { ...senderOptions, baseUrl: rootOf(senderOptions.baseUrl) };
  const outbox = openOutboxFolder(senderOptions.outboxDir);
  let lastFlush: Promise<unknown> = Promise.resolve();

  const enqueue: ArticleSender['enqueue'] = async (articles, options = {}) => {
    const { source = senderOptions.source, sentAt = new Date().toISOString() } = options;
    const envelope = checkInput(envelopeSchema, { source, sent_at: sentAt }, 'en', 'event');
    if (!envelope.ok) throw new TypeError(envelope.faults);
    const roomBytes = roomIn({ source, sentAt });
    const good: string[] = [];
    const bad: string[] = [];
    const reasons: string[] = [];
    for (const [index, article] of articles.entries()) {
      const text = stringifyJson(article);
      const fault = faultOf(text, roomBytes);
      (fault === undefined ? good : bad).push(text);
      if (fault !== undefined)
        reasons.push(`${options.placeOf?.(index) ?? `article ${index + 1}`}: ${fault}`);
    }
    const events = await outbox.add(splitIntoEvents({ source, sentAt }, good));
    if (bad.length === 0) return { events, setAside: [] };
    const file = `{"source":${JSON.stringify(source)},"articles":[\n${bad.join(',\n')}\n]}\n`;
    return { events, setAside: [await outbox.setAside(file, reasons)] };
  };

  async function sendPending(name: string, report: SendReport, signal?: AbortSignal): Promise<void> {
    const body = await outbox.read(name);
    if (body === undefined) return;
    try {
      const { counts } = await sendEvent(connection, body, signal);
      for (const kind of ['received', 'created', 'updated', 'duplicate'] as const)
        report.counts[kind] += counts[kind];
    } catch (error) {
      if (!isFaultOfEvent(error)) throw error;
      report.setAside.push(await outbox.setAside(body, [error.describe()]));
    }
    await outbox.remove(name);
  }

  async function drain(signal?: AbortSignal): Promise<SendReport> {
    const report: SendReport = {
      counts: { received: 0, created: 0, updated: 0, duplicate: 0 },
      setAside: [],
    };
    for (let names = await outbox.pending(); names.length > 0; names = await outbox.pending()) {
      for (const name of names) await sendPending(name, report, signal);
    }
    return report;
  }

  // One flush runs at a time; one that waits for its turn can still be aborted.
  const flush: ArticleSender['flush'] = ({ signal } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const onAbort = (): void => reject(signal?.reason);
      signal?.addEventListener('abort', onAbort);
      lastFlush = lastFlush
        .then(() => drain(signal))
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', onAbort));
    });

  return {
    enqueue,
    flush,
    async send(articles, options) {
      const queued = await enqueue(articles, options);
      const { counts, setAside } = await flush(options);
      return { counts, setAside: [...queued.setAside, ...setAside] };
    },
  };
}
