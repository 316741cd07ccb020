import { ApiError } from '@sluice/service-kit';

// A parsed value takes some hundred bytes, however short its text, so ten megabytes of brackets would take a gigabyte.
const maxMarks = 3_000_000;

/** Counts, without parsing, the marks that can begin a value of JSON or YAML. Real documents have far fewer. */
export function assertFewValues(text: string): void {
  const mark = /[[{,]|[-?:]\s/g;
  let count = 0;
  while (mark.test(text)) {
    if ((count += 1) <= maxMarks) continue;
    throw new ApiError('payload_too_large', {
      detail: {
        en: `the limit is ${maxMarks} values, counted by their commas, brackets, colons and dashes`,
        zh: `上限为 ${maxMarks} 个值（按逗号、括号、冒号和短横线计数）`,
      },
    });
  }
}
