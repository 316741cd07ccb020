import { Command } from 'commander';
import { withServerOptions, type ServerOptions } from '../server-options.ts';

export const sampleDataCommand = withServerOptions(new Command('sample-data'))
  .description('load synthetic rankings and articles; matching subscribers get them as pushes')
  .action(async (options: ServerOptions) => {
    const [{ connect }, { loadSampleData }] = await Promise.all([
      import('../connect.ts'),
      import('../demo/load-sample-data.ts'),
    ]);
    console.log(await loadSampleData({ url: options.url, admin: connect(options) }));
  });
