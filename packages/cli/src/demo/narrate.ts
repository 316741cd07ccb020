import { inspect, styleText } from 'node:util';

export function heading(text: string): void {
  console.log(`\n${styleText('bold', text)}`);
}

/** Prints a step and the answer that it got, and passes the answer on. `fields` picks from a long one. */
export async function step<Answer extends object>(
  text: string,
  answering: Promise<Answer>,
  ...fields: (keyof Answer)[]
): Promise<Answer> {
  console.log(`\n  ${text}`);
  const answer = await answering;
  const shown =
    fields.length === 0 ? answer : Object.fromEntries(fields.map((field) => [field, answer[field]]));
  const printed = inspect(shown, {
    depth: 6,
    maxArrayLength: 1,
    breakLength: 104,
    compact: 4,
    colors: process.stdout.isTTY,
  });
  console.log(printed.replace(/^/gm, '    '));
  return answer;
}
