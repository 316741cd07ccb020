import type { IncomingMessage } from 'node:http';
import { PassThrough, type Readable } from 'node:stream';
import { discardBody } from '@sluice/service-kit';

export function hasBody({ headers }: IncomingMessage): boolean {
  return (headers['content-length'] ?? '0') !== '0' || headers['transfer-encoding'] !== undefined;
}

/** The body to send on: nothing, the bytes if all have arrived, or a stream. */
export function bodyOf(request: IncomingMessage): Buffer | Readable | null {
  if (!hasBody(request)) return null;
  if (request.complete) {
    // With no size, newer versions of Node give only the first chunk.
    const bytes: unknown = request.read(request.readableLength);
    return Buffer.isBuffer(bytes) ? bytes : null;
  }
  // undici destroys a body whose request fails, which would cut the caller off before our answer.
  const copy = new PassThrough();
  copy.on('error', () => {}).once('close', () => discardBody(request));
  return request.pipe(copy);
}
