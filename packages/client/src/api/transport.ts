import { errorBodySchema } from '@sluice/contracts/core';
import axios, { type AxiosResponse } from 'axios';
import { parseJson } from '../json.ts';
import { SluiceError } from './sluice-error.ts';
import type { UploadProgress } from './types.ts';

export interface HttpRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string | Blob;
  signal?: AbortSignal;
  timeoutMs: number;
  onUploadProgress?: (progress: UploadProgress) => void;
}

export interface HttpAnswer {
  status: number;
  bytes: ArrayBuffer;
  header(name: string): string | undefined;
}

const loopback = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/i;

/** The address that API paths are added to. One that ends in `/api/v1` is taken too. */
export function rootOf(baseUrl: string): string {
  if (!/^(https?:\/\/[^/]|\/|$)/i.test(baseUrl)) {
    throw new TypeError('The address of the server must start with http:// or https://');
  }
  return baseUrl.replace(/(\/api\/v1)?\/*$/, '');
}

function answerOf(response: AxiosResponse<ArrayBuffer>): HttpAnswer {
  return {
    status: response.status,
    bytes: response.data,
    header(name) {
      const value: unknown = response.headers[name];
      return typeof value === 'string' ? value : undefined;
    },
  };
}

/** One attempt. Any status is an answer; no answer is a `SluiceError`, and an abort is the signal's reason. */
export async function exchange(request: HttpRequest): Promise<HttpAnswer> {
  const { signal, onUploadProgress } = request;
  signal?.throwIfAborted();
  // The timeout of axios starts anew whenever bytes come, so it is no deadline.
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const deadline = setTimeout(abort, Math.min(request.timeoutMs, 2 ** 31 - 1));
  signal?.addEventListener('abort', abort);
  try {
    const response = await axios.request<ArrayBuffer>({
      method: request.method,
      url: request.url,
      headers: request.headers,
      data: request.body,
      transformRequest: [],
      responseType: 'arraybuffer',
      validateStatus: null,
      // A redirect would take the key elsewhere, or turn a POST into a GET.
      maxRedirects: 0,
      proxy: loopback.test(request.url) ? false : undefined,
      signal: attempt.signal,
      onUploadProgress:
        onUploadProgress &&
        (({ loaded, total }) => onUploadProgress({ sentBytes: loaded, totalBytes: total })),
    });
    return answerOf(response);
  } catch (error) {
    signal?.throwIfAborted();
    if (attempt.signal.aborted)
      throw new SluiceError({ code: 'timeout', message: 'The server did not answer in time.' });
    if (!axios.isAxiosError(error)) throw error;
    throw new SluiceError({
      code: 'network_error',
      message: 'The server cannot be reached.',
      detail: error.message || error.code,
    });
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener('abort', abort);
  }
}

/** The answer's JSON, or undefined if it is something else, like a proxy's error page. */
export function jsonOf(answer: HttpAnswer): unknown {
  try {
    return parseJson(new TextDecoder().decode(answer.bytes));
  } catch {
    return undefined;
  }
}

function retryAfterSecondsOf(header = ''): number | undefined {
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

export function errorOf(answer: HttpAnswer, json: unknown): SluiceError {
  const location = answer.header('location');
  const error = errorBodySchema.safeParse(json).data?.error ?? {
    code: 'unexpected_response',
    message: `The answer, with status ${answer.status}, is not from the Sluice API.`,
    detail: location && `it redirects to ${location}`,
  };
  return new SluiceError({
    ...error,
    status: answer.status,
    requestId: answer.header('x-request-id'),
    retryAfterSeconds: retryAfterSecondsOf(answer.header('retry-after')),
  });
}
