import { AnswerLost } from './load.ts';
import { answerTimeoutMs } from './world.ts';

/** One request outside the SDK. Gives `ok`, or the code of a refusal. */
export async function outcomeOf(url: string, init: RequestInit): Promise<string> {
  const { status, text } = await fetch(url, { ...init, signal: AbortSignal.timeout(answerTimeoutMs) })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((cause) => Promise.reject(new AnswerLost(`${url} did not answer`, { cause })));
  if (status >= 500) throw new AnswerLost(`${url} answered ${status}`);
  return status === 200 ? 'ok' : JSON.parse(text).error.code;
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
