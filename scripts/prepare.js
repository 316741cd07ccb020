// npm runs this before it packs the project or installs it from a git URL. pnpm also runs it after every
// install in a clone, where nothing needs building yet.
import { execFileSync } from 'node:child_process';

const isPnpmInstall =
  process.env.npm_config_user_agent?.startsWith('pnpm/') && process.env.npm_command !== 'pack';
if (!isPnpmInstall) {
  execFileSync(process.execPath, ['scripts/run-task.js', 'build', '--filter=@sluice/cli'], {
    stdio: 'inherit',
  });
}
