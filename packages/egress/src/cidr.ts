import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { z } from 'zod';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Cidr = [network: Address, prefixLength: number];

/** `10.0.0.0/8`, `fd00::/8`, or one address. Short and octal forms are refused, since tools read them differently. */
export function parseCidr(text: string): Cidr | undefined {
  const [host = '', length] = text.split('/');
  const family = isIP(host);
  if (family === 0) return undefined;
  const whole = length === undefined ? `${text}/${family === 4 ? 32 : 128}` : text;
  return ipaddr.isValidCIDR(whole) ? ipaddr.parseCIDR(whole) : undefined;
}

export const cidrSchema = z
  .string()
  .trim()
  .max(64)
  .refine((text) => parseCidr(text) !== undefined, 'must be an address or a range like 10.0.0.0/8');
