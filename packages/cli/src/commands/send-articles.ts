import { Command, Option } from 'commander';
import type { SendOptions } from '../articles/send-articles.ts';
import { withUrlOption } from '../server-options.ts';

export const sendArticlesCommand = withUrlOption(new Command('send-articles'))
  .description('send articles with an ingest key, holding them on disk until they are accepted')
  .argument('[file]', 'JSON, JSON Lines or CSV, or - for standard input; without it, only the outbox is sent')
  .addOption(
    new Option('--key-id <id>', "the ingest key's id").env('SLUICE_INGEST_KEY_ID').makeOptionMandatory(),
  )
  .addOption(
    new Option('--secret <secret>', "the ingest key's secret")
      .env('SLUICE_INGEST_SECRET')
      .makeOptionMandatory(),
  )
  .option('--encoding <name>', "the file's encoding if it is not UTF-8, such as gbk")
  .option('--source <name>', "names the sender; by default the file's source, else sluice-cli")
  .addOption(
    new Option('--outbox <folder>', 'where events wait').env('SLUICE_OUTBOX_DIR').default('.sluice-outbox'),
  )
  .action(async (file: string | undefined, options: SendOptions) =>
    (await import('../articles/send-articles.ts')).sendArticles(file, options),
  );
