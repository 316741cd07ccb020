import { cpus, totalmem } from 'node:os';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { measureGrowth, type GrowthFigures } from './harness/growth.ts';
import { measureIsolation, type IsolationFigures } from './harness/isolation.ts';
import { measureRow, type CaseFigures } from './harness/measure.ts';
import { printCase, printGrowth, printIsolation } from './harness/report.ts';
import { rows } from './rows/index.ts';

function count(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 999.');
  return Number(text);
}

const program = new Command('pnpm bench')
  .description('Measures Sluice beside its peers, on loopback.')
  .addArgument(new Argument('[row...]', 'all rows by default').choices(rows.map(({ name }) => name)))
  .option('--seconds <n>', 'length of a run', count, 8)
  .option('--runs <n>', 'runs of each side', count, 3)
  .option('--case <text>', 'only the cases whose name holds this')
  .option('--peer <text>', 'only the peers whose name holds this')
  .option('--json', 'print the figures as JSON')
  .addHelpText(
    'after',
    `\nRows:\n${rows.map(({ name, summary }) => `  ${name.padEnd(16)}${summary}`).join('\n')}`,
  );
for (const [flags, description] of rows.flatMap((row) => Object.entries(row.options ?? {})))
  program.option(flags, description);
program.parse();

const { seconds, runs, json } = program.opts<{ seconds: number; runs: number; json?: true }>();
const hardware = `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;
if (!json) console.log(`${hardware}; median of ${runs} runs of ${seconds} s`);

const cases: CaseFigures[] = [];
const growth: GrowthFigures[] = [];
const isolation: IsolationFigures[] = [];
for (const row of rows.filter(({ name }) => program.args.length === 0 || program.args.includes(name))) {
  if ('prepareSizes' in row) {
    const figures = await measureGrowth(row, program.opts());
    if (!json) printGrowth(figures);
    growth.push(figures);
    continue;
  }
  if ('deployments' in row) {
    const figures = await measureIsolation(row, { seconds, runs }, program.opts());
    if (!json) printIsolation(figures);
    isolation.push(...figures);
    continue;
  }
  const measured = await measureRow(row, { seconds, runs }, program.opts());
  if (!json) measured.forEach(printCase);
  cases.push(...measured);
}
if (json) console.log(JSON.stringify({ hardware, seconds, runs, cases, growth, isolation }, null, 2));
