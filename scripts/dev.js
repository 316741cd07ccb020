// Embedded mode from the sources, restarted on every change, and the console with hot reload beside it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const { SLUICE_PORT = '8080' } = process.env;
const env = {
  SLUICE_CONSOLE_DIR: 'packages/console/dist',
  SLUICE_URL: `http://127.0.0.1:${SLUICE_PORT}`,
  ...process.env,
};
const options = { env, stdio: ['ignore', 'inherit', 'inherit'] };
const children = [
  spawn(
    'node_modules/.bin/tsx',
    ['watch', '--clear-screen=false', 'packages/cli/src/main.ts', 'start'],
    options,
  ),
  spawn('node_modules/.bin/vite', ['--clearScreen=false'], { ...options, cwd: 'packages/console' }),
];

// Ctrl-C reaches the children by itself, and a second signal would make tsx skip the drain.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => children.forEach((child) => child.kill()));
await Promise.all(children.map((child) => once(child, 'exit')));
