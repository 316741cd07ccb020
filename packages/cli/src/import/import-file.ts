import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@sluice/client';
import type { DateOrder } from '@sluice/contracts/public';
import { connect } from '../connect.ts';
import type { ServerOptions } from '../server-options.ts';
import { withProgress } from './progress.ts';

export interface ImportOptions extends ServerOptions {
  dateOrder?: DateOrder;
  run?: boolean;
}

const pollMs = 250;

function percent(done: number, total: number): string {
  return `${total === 0 ? 0 : Math.floor((done / total) * 100)}%`;
}

async function publish(client: Client): Promise<void> {
  const { status, number, progress, errors } = await withProgress(async (show) => {
    let run = await client.startRun();
    // Every poll counts against the key's quota, so they thin out.
    for (let waitMs = pollMs; run.status === 'running'; waitMs = Math.min(waitMs * 1.5, 3000)) {
      show(`Run ${run.number}: ${run.stage} ${percent(run.progress.done, run.progress.total)}`);
      await sleep(waitMs);
      run = await client.getRun({ params: { id: run.id } });
    }
    return run;
  });
  if (status === 'failed')
    throw new Error(`The import is stored, but run ${number} failed: ${errors.at(-1)?.message}`);
  console.log(`Run ${number} published ${progress.publishedRows} new or changed rows.`);
}

/** A CSV file goes to the server as it is, so the command, the console and curl read it alike. */
export async function importFile(file: string, options: ImportOptions): Promise<void> {
  const client = connect(options);
  if (!(await stat(file)).isFile()) throw new Error(`${file} is not a file.`);
  const blob = await openAsBlob(file);
  const content = /\.json$/i.test(file) ? { body: JSON.parse(await blob.text()) } : { csv: blob };
  const result = await withProgress((show) =>
    client.importHistory(
      { ...content, query: { dateOrder: options.dateOrder } },
      {
        onUploadProgress: ({ sentBytes, totalBytes = blob.size }) =>
          show(sentBytes < totalBytes ? `Sending ${percent(sentBytes, totalBytes)}` : 'Storing'),
      },
    ),
  );
  console.log(
    `Imported ${result.rows} rows of ${result.repos} repositories, ${result.firstDate} to ${result.lastDate}. ` +
      `New repositories: ${result.createdRepos}. New projects: ${result.createdProjects}.`,
  );
  if (result.ignoredColumns.length > 0)
    console.log(`Ignored columns: ${JSON.stringify(result.ignoredColumns)}`);
  if (options.run) await publish(client);
  else console.log('The next run publishes them.');
}
