import { hash } from 'node:crypto';
import { httpLoad } from '../../harness/http-load.ts';
import type { Run } from '../../harness/row.ts';

/** What every side of a case is given. */
export interface Scenario {
  upstreamUrl: string;
  keyCount: number;
}

export const apiPath = '/apis/forecast';
export const upstreamBody = JSON.stringify({
  city: 'Synthetic',
  temperatureC: 21.5,
  outlook: 'x'.repeat(200),
});

/** Every limit is checked, and none is reached. */
export const limit = 1_000_000_000;

export function secretsOf(keyCount: number): string[] {
  return Array.from({ length: keyCount }, (_none, n) => `mcp_radar_bench0_${String(n).padStart(32, '0')}`);
}

export function hashOf(secret: string): string {
  return hash('sha256', secret);
}

/** Calls the API with each key in turn, on 64 connections, and checks every body. */
export function loadCalls(origin: string, secrets: readonly string[], seconds: number): Promise<Run> {
  const expected = Buffer.from(upstreamBody);
  const headers = secrets.map((secret) => [
    'authorization',
    `Bearer ${secret}`,
    'accept',
    'application/json',
  ]);
  return httpLoad({
    origin,
    connections: 64,
    seconds,
    request: (index) => ({
      method: 'GET',
      path: `${apiPath}/today?city=7`,
      headers: headers[index % headers.length],
    }),
    check(body) {
      if (!body.equals(expected)) throw new Error(`${origin} changed the body`);
    },
  });
}
