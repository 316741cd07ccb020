import { Argument, Command } from 'commander';
import { serviceLoaders } from '../service-loaders.ts';

export const serveCommand = new Command('serve')
  .description('run one service of a distributed deployment, on PostgreSQL, Redis and Kafka')
  .addArgument(new Argument('<service>').choices(Object.keys(serviceLoaders)))
  .action(async (service: keyof typeof serviceLoaders) => {
    const { runService } = await import('@sluice/service-host');
    await runService(await serviceLoaders[service]());
  });
