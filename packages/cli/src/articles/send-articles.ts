import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { createArticleSender, type SetAside } from '@sluice/client/sender';
import { readWhole } from '../read-whole.ts';
import { readArticleFile } from './read-article-file.ts';

export interface SendOptions {
  url: string;
  keyId: string;
  secret: string;
  source?: string;
  encoding?: string;
  outbox: string;
}

const reasonsShown = 10;
/** Node holds no text of 512 MiB. */
const maxFileBytes = 500 * 1024 ** 2;

function tell(setAside: SetAside[]): void {
  for (const { path, reasons } of setAside) {
    process.exitCode = 1;
    console.error(`Not sent, and set aside in ${path}:`);
    for (const reason of reasons.slice(0, reasonsShown)) console.error(`  ${reason}`);
    if (reasons.length > reasonsShown)
      console.error(`  and ${reasons.length - reasonsShown} more, in ${path}.reason.txt`);
  }
}

export async function sendArticles(file: string | undefined, options: SendOptions): Promise<void> {
  const keyId = options.keyId.trim();
  const sender = createArticleSender({
    baseUrl: options.url,
    keyId,
    secret: options.secret.trim(),
    source: 'sluice-cli',
    // Events that wait for one key are never sent with another.
    outboxDir: join(options.outbox, keyId.replace(/\W/g, '_')),
    onRetry: (error, waitMs) =>
      console.error(`${error.describe()} Trying again in ${(waitMs / 1000).toFixed(1)} s.`),
  });
  if (file !== undefined) {
    const input = file === '-' ? process.stdin : createReadStream(file);
    const batches = readArticleFile(
      await readWhole(input, maxFileBytes, 'Send it in parts.'),
      options.encoding,
    );
    let events = 0;
    for (const { articles, source, ...rest } of batches) {
      const queued = await sender.enqueue(articles, { ...rest, source: options.source ?? source });
      events += queued.events;
      tell(queued.setAside);
    }
    console.error(`Events added to the outbox: ${events}.`);
  }
  const { counts, setAside } = await sender.flush();
  tell(setAside);
  console.log(
    `received ${counts.received}, created ${counts.created}, updated ${counts.updated}, duplicate ${counts.duplicate}`,
  );
}
