// Builds dist/esm and dist/cjs. The contracts are not published, so their code and types go into both.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { build } from 'esbuild';

const folder = join(import.meta.dirname, '..');
const dist = join(folder, 'dist');
const emitted = join(dist, 'declarations');
const { dependencies, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const entryPoints = Object.values(exports).map((path) => join(folder, path));

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function copyDeclarations(from, to) {
  for (const name of readdirSync(from, { recursive: true }).filter((one) => one.endsWith('.d.ts'))) {
    const up = posix.relative(dirname(name), '.') || '.';
    const text = readFileSync(join(from, name), 'utf8')
      .replace(/@sluice\/contracts\/(\w+)/g, `${up}/contracts/$1/index.ts`)
      .replace(/\.\.\/(\.\.\/)+contracts\/src\//g, `${up}/contracts/`)
      .replace(/((?:from |import\()['"]\.[^'"]*)\.ts(['"])/g, '$1.js$2');
    write(join(to, name), text);
  }
}

rmSync(dist, { recursive: true, force: true });
const tsc = join(folder, '../../node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(folder, 'tsconfig.build.json')], { stdio: 'inherit' });

for (const [format, type] of Object.entries({ esm: 'module', cjs: 'commonjs' })) {
  const outdir = join(dist, format);
  await build({
    entryPoints,
    outdir,
    format,
    bundle: true,
    splitting: format === 'esm',
    platform: 'node',
    target: 'es2023',
    external: Object.keys(dependencies),
    logLevel: 'warning',
  });
  write(join(outdir, 'package.json'), `${JSON.stringify({ type, sideEffects: false })}\n`);
  copyDeclarations(join(emitted, 'client/src'), outdir);
  copyDeclarations(join(emitted, 'contracts/src'), join(outdir, 'contracts'));
}
rmSync(emitted, { recursive: true });
cpSync(join(folder, '../../LICENSE'), join(dist, 'LICENSE'));
