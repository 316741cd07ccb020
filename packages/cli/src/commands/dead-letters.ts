import { Command } from 'commander';
import { withServerOptions } from '../server-options.ts';

const load = (): Promise<typeof import('../dead-letters/dead-letters.ts')> =>
  import('../dead-letters/dead-letters.ts');

export const deadLettersCommand = new Command('dead-letters').description(
  'messages that a service could not use',
);

withServerOptions(deadLettersCommand.command('list'))
  .description('print them, one JSON object a line')
  .argument('[service]', 'by default, every service')
  .action(async (service, options) => (await load()).listDeadLetters(service, options));

withServerOptions(deadLettersCommand.command('redrive'))
  .description('hand one to its service again')
  .argument('<service>')
  .argument('<id>')
  .option('--value <json>', 'a corrected message')
  .action(async (service, id, options) => (await load()).redriveDeadLetter(service, id, options));

withServerOptions(deadLettersCommand.command('discard'))
  .description('delete one')
  .argument('<service>')
  .argument('<id>')
  .action(async (service, id, options) => (await load()).discardDeadLetter(service, id, options));
