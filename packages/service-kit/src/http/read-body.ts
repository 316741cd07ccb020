import type { IncomingMessage } from 'node:http';
import getRawBody from 'raw-body';
import { ApiError } from './api-error.ts';

// A deadline for the whole body, since a request that trickled in for hours would act with rights long since lost.
const graceMs = 30_000;
const slowestBytesPerMs = 50;

export function payloadTooLarge(maxBytes: number): ApiError {
  return new ApiError('payload_too_large', {
    detail: { en: `the limit is ${maxBytes} bytes`, zh: `上限为 ${maxBytes} 字节` },
  });
}

/** The most that the body can be, as far as its headers tell. */
export function expectedBodyBytes({ headers }: IncomingMessage, maxBytes: number): number {
  const bytes = headers['transfer-encoding'] ? maxBytes : Number(headers['content-length'] ?? 0);
  if (bytes > maxBytes) throw payloadTooLarge(maxBytes);
  return bytes;
}

/** The body's bytes. One over the limit is refused as soon as that shows. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const deadlineMs = graceMs + expectedBodyBytes(request, maxBytes) / slowestBytesPerMs;
  const timer = setTimeout(() => request.destroy(), deadlineMs);
  try {
    return await getRawBody(request, { limit: maxBytes, length: request.headers['content-length'] });
  } catch (cause) {
    if (cause instanceof Error && 'status' in cause && cause.status === 413) throw payloadTooLarge(maxBytes);
    throw new ApiError('invalid_body', { detail: { en: 'the body broke off', zh: '请求体不完整' }, cause });
  } finally {
    clearTimeout(timer);
  }
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Parses UTF-8 JSON, with or without a byte-order mark. */
export function parseJson<Value = unknown>(
  bytes: Uint8Array,
  parse: (text: string) => Value = JSON.parse,
): Value {
  try {
    return parse(utf8.decode(bytes));
  } catch (cause) {
    // The parser's own message quotes the body, which may hold a password.
    const position = cause instanceof Error ? /position \d+/.exec(cause.message)?.[0] : undefined;
    const where = position === undefined ? '' : ` (${position})`;
    throw new ApiError('invalid_body', {
      detail: { en: `the body is not UTF-8 JSON${where}`, zh: `请求体不是合法的 UTF-8 JSON${where}` },
    });
  }
}
