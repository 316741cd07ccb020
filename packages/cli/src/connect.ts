import { createClient, type Client } from '@sluice/client';
import type { ServerOptions } from './server-options.ts';

export function connect({ url, key }: ServerOptions): Client {
  if (!key?.trim()) throw new Error('An API key is needed. Set SLUICE_KEY, or pass --key.');
  return createClient({ baseUrl: url, key: key.trim() });
}
