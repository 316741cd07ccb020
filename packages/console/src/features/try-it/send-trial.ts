import { headerLines } from '../reference/curl-line.ts';
import type { SampleRequest } from '../reference/sample-request.ts';

export interface TrialAnswer {
  /** 0 for a redirect, whose status and address a browser hides. */
  status: number;
  durationMs: number;
  headers: [string, string][];
  body: string;
  state: 'reading' | 'whole' | 'cut';
}

interface Trial extends SampleRequest {
  url: URL;
  key: string;
  signal: AbortSignal;
}

const mostCharactersRead = 1_000_000;

/** Reports the answer as it grows, so that a stream of events can be watched. */
export async function sendTrial(trial: Trial, report: (answer: TrialAnswer) => void): Promise<void> {
  const { url, method, key, body, signal } = trial;
  const headers = new Headers(
    headerLines(trial.headers).map((line): [string, string] => {
      const [name = '', ...value] = line.split(':');
      return [name.trim(), value.join(':')];
    }),
  );
  if (key) headers.set('authorization', `Bearer ${key}`);

  const startedMs = performance.now();
  const response = await fetch(url, {
    method,
    headers,
    body: body || undefined,
    signal,
    credentials: 'omit',
    cache: 'no-store',
    // Followed, a redirect to another path of this origin would take the key along.
    redirect: 'manual',
  });
  const head = {
    status: response.status,
    durationMs: performance.now() - startedMs,
    headers: [...response.headers],
  };

  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  let state: TrialAnswer['state'] = 'cut';
  try {
    while (text.length < mostCharactersRead) {
      report({ ...head, body: text, state: 'reading' });
      const chunk = await reader?.read();
      if (chunk?.value === undefined) {
        state = 'whole';
        break;
      }
      text += chunk.value;
    }
    await reader?.cancel();
  } finally {
    report({ ...head, body: text, state });
  }
}
