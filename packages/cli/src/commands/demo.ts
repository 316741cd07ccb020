import { Command } from 'commander';
import type { DemoOptions } from '../demo/run-demo.ts';

export const demoCommand = new Command('demo')
  .description('play the main job on a temporary instance with synthetic data')
  .option('--keep', 'stay running afterwards, with more data, for a look at the console')
  .option('--port <port>', 'where to listen; 0 is any free port', '0')
  .action(async (options: DemoOptions) => (await import('../demo/run-demo.ts')).runDemo(options));
