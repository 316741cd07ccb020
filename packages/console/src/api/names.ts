import { api } from './client.ts';

export async function readApiName(id: string): Promise<string> {
  return (await api.getApi({ params: { id } })).name;
}

export async function readKeyName(id: string): Promise<string> {
  return (await api.getKey({ params: { id } })).name;
}

export async function readAccountName(id: string): Promise<string> {
  return (await api.getAccount({ params: { id } })).name;
}
