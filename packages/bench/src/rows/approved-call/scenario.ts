import { hash } from 'node:crypto';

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
