import { Option, type Command } from 'commander';

export interface ServerOptions {
  url: string;
  key?: string;
}

/** The admin key of the instance on the data folder goes to that instance only. */
async function defaultToLocalInstance(command: Command): Promise<void> {
  const { url, key } = command.opts<Partial<ServerOptions>>();
  if (url && key) return;
  const local = await (await import('./embedded/find-local-instance.ts')).findLocalInstance(process.env);
  if (!url && !local) throw new Error('No Sluice runs on the data folder. Set SLUICE_URL, or pass --url.');
  if (!local || (url && url.replace(/\/+$/, '') !== local.url)) return;
  command.setOptionValue('url', local.url).setOptionValue('key', key || local.key);
}

export function withUrlOption(command: Command): Command {
  const description = 'address of the gateway; by default the `sluice start` that runs on the data folder';
  return command
    .addOption(new Option('--url <url>', description).env('SLUICE_URL'))
    .hook('preAction', defaultToLocalInstance);
}

/** Adds `--url` and `--key` to a command that calls the API. `connect` turns them into a client. */
export function withServerOptions(command: Command): Command {
  const description = "API key; by default that local instance's first admin key";
  return withUrlOption(command).addOption(new Option('--key <key>', description).env('SLUICE_KEY'));
}
