// Installs the workspace if it is missing or outdated, then runs turbo with the given arguments.
// It has to work in a fresh clone, so it imports nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const root = join(import.meta.dirname, '..');
const read = (path) => readFileSync(join(root, path), 'utf8');
const env = {
  ...process.env,
  PATH: [join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: '1',
  CHECKPOINT_DISABLE: '1',
};

/** Output goes to standard error, so that the output of `pnpm -s sluice …` can be piped. */
function run(command, args, stdio = ['ignore', 2, 2]) {
  const result = spawnSync(command, args, { cwd: root, env, stdio, maxBuffer: Infinity });
  if (result.error) throw result.error;
  if (result.status === 0) return;
  process.stderr.write(Buffer.concat(result.output.filter(Boolean)));
  process.exit(result.status ?? 1);
}

const installedLock = 'node_modules/.pnpm/lock.yaml';
if (!existsSync(join(root, installedLock)) || read(installedLock) !== read('pnpm-lock.yaml')) {
  const { packageManager } = JSON.parse(read('package.json'));
  const install = ['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false'];
  if (env.npm_config_user_agent?.startsWith('pnpm/')) run(env.npm_execpath, install);
  else run('npx', ['--yes', packageManager, ...install]);
}

// Most runs find everything cached and should print nothing; a slow one says what it is doing.
if (process.argv[2] === 'build' && !existsSync(join(root, 'dist'))) console.error('Building Sluice…');
run('turbo', ['run', ...process.argv.slice(2), '--output-logs=errors-only'], ['ignore', 'pipe', 'pipe']);
