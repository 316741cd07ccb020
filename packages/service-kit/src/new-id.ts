import { randomUUID } from 'node:crypto';

let lastMs = 0;
let sequence = 0;

/**
 * `<prefix>_<32 hex digits>`: time, a sequence, then 64 random bits. Ids sort by creation, which keeps
 * indexes compact and lets a list page by id alone.
 */
export function newId(prefix: string): string {
  const nowMs = Date.now();
  if (nowMs > lastMs || sequence === 0xffff) {
    lastMs = Math.max(nowMs, lastMs + 1);
    sequence = 0;
  } else {
    sequence += 1;
  }
  const random = randomUUID();
  const order = lastMs.toString(16).padStart(12, '0') + sequence.toString(16).padStart(4, '0');
  return `${prefix}_${order}${random.slice(0, 4)}${random.slice(24)}`;
}
