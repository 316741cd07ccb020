import { timingSafeEqual } from 'node:crypto';

/** Compares in constant time. Only the length, which is public, can show in the timing. */
export function secretsEqual(given: string, expected: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}
