import type { SampleRequest } from './sample-request.ts';

function quote(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

export function headerLines(headers: string): string[] {
  return headers
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** The key is named as a shell variable, so that the line can be shared. */
export function curlLine(baseUrl: string, request: SampleRequest, needsKey: boolean): string {
  const { method, path, headers, body } = request;
  const verb = method === 'HEAD' ? '--head ' : method === 'GET' && body === '' ? '' : `-X ${method} `;
  return [
    `curl ${/[[{]/.test(baseUrl + path) ? '--globoff ' : ''}${verb}${quote(baseUrl + path)}`,
    ...(needsKey ? ['-H "Authorization: Bearer $SLUICE_KEY"'] : []),
    // To curl, a header that starts with @ names a file to send.
    ...headerLines(headers).map((line) => `-H ${quote(line.replace(/^@+/, ''))}`),
    ...(body === '' ? [] : [`--data-raw ${quote(body)}`]),
  ].join(' \\\n  ');
}
