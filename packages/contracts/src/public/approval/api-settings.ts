import { z } from 'zod';

const maxEnvironments = 10;
const maxSecretHeaders = 20;
// Common servers refuse a request with more than 16 KiB of headers, and the caller's own come on top.
const maxSecretHeaderBytes = 8192;

export const slugInput = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, 'must be 1 to 64 lower-case letters, digits, dashes or underscores')
  .describe('The API is called at `/apis/{slug}`.');

const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http or https URL', abort: true })
  .max(2048)
  .refine((url) => /^https?:\/\/[^\s/\\][^\s\\]*$/i.test(url), {
    error: 'must be an http or https URL',
    abort: true,
  });

const upstreamUrl = httpUrl
  .refine((url) => !/[?#]/.test(url), 'must have no query or fragment')
  .refine(
    (url) => new URL(url).username + new URL(url).password === '',
    'must hold no user or password; send those in secretHeaders',
  );

export const upstreamsInput = z
  .record(z.string().regex(/^[a-z0-9][a-z0-9_-]{0,31}$/), upstreamUrl, {
    error: (issue) =>
      issue.code === 'invalid_key'
        ? 'an environment is named by 1 to 32 lower-case letters, digits, dashes or underscores'
        : undefined,
  })
  .refine((upstreams) => Object.hasOwn(upstreams, 'production'), 'must have a production address')
  .refine(
    (upstreams) => Object.keys(upstreams).length <= maxEnvironments,
    `must have at most ${maxEnvironments} environments`,
  )
  .describe('Addresses by environment. `production` is required. A change replaces them all.');

// These frame or route the request, or are the gateway's own word on who is calling.
const reservedHeader =
  /^(host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|content-length|content-encoding|forwarded|via|traceparent|tracestate|x-request-id|http2-settings|(proxy|sec-websocket|x-forwarded|x-sluice)-.*)$/;

function faultOfHeaderName(name: string, earlier: ReadonlySet<string>): string | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]{1,128}$/.test(name)) return 'is not a header name';
  // Some servers read an underscore as a dash.
  if (reservedHeader.test(name.toLowerCase().replaceAll('_', '-'))) return 'is set by the gateway';
  return earlier.has(name.toLowerCase()) ? 'is given twice' : undefined;
}

export const secretHeadersInput = z
  .record(
    z.string(),
    z
      .string()
      .trim()
      .regex(/^[\x20-\x7e]+$/, 'must be one line of printable ASCII'),
  )
  .superRefine((headers, context) => {
    const entries = Object.entries(headers);
    if (entries.length > maxSecretHeaders || entries.flat().join('').length > maxSecretHeaderBytes) {
      return context.addIssue(
        `must be at most ${maxSecretHeaders} headers and ${maxSecretHeaderBytes} bytes`,
      );
    }
    const earlier = new Set<string>();
    for (const [name] of entries) {
      const message = faultOfHeaderName(name, earlier);
      if (message !== undefined) context.addIssue({ code: 'custom', path: [name], message });
      earlier.add(name.toLowerCase());
    }
  })
  .describe(
    "Sent to the upstream with each call. Write-only, and cleared when an upstream's origin is added or changed.",
  );

const corsOrigin = z
  .string()
  .trim()
  .max(300)
  .refine((text) => text === '*' || (/^https?:\/\/[^\s/?#@*\\]+\/?$/i.test(text) && URL.canParse(text)), {
    error: 'must be * or an origin like https://app.example.com',
    abort: true,
  })
  .overwrite((text) => (URL.canParse(text) ? new URL(text).origin : text));

export const corsOriginsInput = z.array(corsOrigin).max(50);

export const maxOpenapiBytes = 5 * 1024 * 1024;

export const openapiInput = z
  .union([z.string(), z.record(z.string(), z.unknown())], 'must be JSON or YAML text, or an object')
  .describe('An OpenAPI or Swagger document of up to 5 MiB: JSON or YAML text, or an object.');
