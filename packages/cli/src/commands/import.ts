import { Command, Option } from 'commander';
import type { ImportOptions } from '../import/import-file.ts';
import { withServerOptions } from '../server-options.ts';

export const importCommand = withServerOptions(new Command('import'))
  .description("import daily star history, all or nothing; the radar's next run publishes it")
  .argument('<file>', 'CSV with repo, date and stars columns, or a .json file of {"rows": [...]}')
  .addOption(
    new Option('--date-order <order>', 'how to read dates like 01/02/2026').choices(['dmy', 'mdy', 'ymd']),
  )
  .option('--repo <owner/name>', 'the repository of a CSV file that has no repo column')
  .option('--encoding <name>', "the file's encoding if it is not UTF-8, such as gbk")
  .option('--run', 'then start a run, and wait for it')
  .action(async (file: string, options: ImportOptions) =>
    (await import('../import/import-file.ts')).importFile(file, options),
  );
