import { expect, test } from '@jest/globals';
import { toStatisticsCsv } from './statistics-csv.ts';

const day = {
  date: '2027-03-01',
  calls: 4,
  successes: 3,
  failures: 1,
  successRate: 0.75,
  bytes: 90,
  averageLatencyMs: 1.5,
};

test.each([
  ['+1', `"'+1"`],
  ['-1', `'-1`],
  ['@SUM(A1)', `"'@SUM(A1)"`],
  ['＝1+1', `"'＝1+1"`],
  ['a;=1+1', '"a;=1+1"'],
  ['a",=1\n=2', '"a"",=1\n=2"'],
])('the name %j stays one text cell', (name, cell) => {
  const [, row] = toStatisticsCsv({ days: [day] }, name, undefined, 'en').split('\r\n');
  expect(row).toBe(`${cell},"(all)",2027-03-01,4,3,1,0.75,90,1.5`);
});

test('a period without calls is a header in the language asked for', () => {
  expect(toStatisticsCsv({ days: [] }, 'a', undefined, 'zh')).toMatch(/^\ufeff"接口","环境","日期",.*\r\n$/);
});
