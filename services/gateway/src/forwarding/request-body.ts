import type { IncomingMessage } from 'node:http';
import { PassThrough, type Readable } from 'node:stream';

/** The body to send on: nothing, the bytes if all have arrived, or a stream. */
export function bodyOf(request: IncomingMessage): Buffer | Readable | null {
  const { 'content-length': length = '0', 'transfer-encoding': encoding } = request.headers;
  if (length === '0' && encoding === undefined) return null;
  if (request.complete) {
    const bytes: unknown = request.read();
    return Buffer.isBuffer(bytes) ? bytes : null;
  }
  // undici destroys a body whose request fails, which would cut the caller off before our answer.
  const copy = new PassThrough();
  copy.on('error', () => {}).once('close', () => request.unpipe(copy).resume());
  return request.pipe(copy);
}
