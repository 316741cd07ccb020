import { serviceNames, type ServiceName } from '@sluice/contracts/core';
import { connect } from '../connect.ts';
import type { ServerOptions } from '../server-options.ts';

function serviceOf(name: string): ServiceName {
  const service = serviceNames.find((candidate) => candidate === name);
  if (!service) throw new Error(`There is no service ${name}. Choose from ${serviceNames.join(', ')}.`);
  return service;
}

export async function listDeadLetters(name: string | undefined, options: ServerOptions): Promise<void> {
  const client = connect(options);
  for (const service of name === undefined ? serviceNames : [serviceOf(name)]) {
    for await (const letter of client.paginate.listDeadLetters({ params: { service } })) {
      console.log(JSON.stringify({ service, ...letter }));
    }
  }
}

export async function redriveDeadLetter(
  name: string,
  id: string,
  options: ServerOptions & { value?: string },
): Promise<void> {
  await connect(options).redriveDeadLetter({
    params: { service: serviceOf(name), id },
    body: { value: options.value },
  });
  console.log(`${name} took ${id}.`);
}

export async function discardDeadLetter(name: string, id: string, options: ServerOptions): Promise<void> {
  await connect(options).discardDeadLetter({ params: { service: serviceOf(name), id } });
  console.log(`Discarded ${id}.`);
}
