import { expect, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The rules that the project's lint settings report for one file with one import. */
function lintImport(file, specifier) {
  const cwd = mkdtempSync(join(tmpdir(), 'sluice-lint-'));
  try {
    cpSync(fromRoot('.oxlintrc.json'), join(cwd, '.oxlintrc.json'));
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), `import { thing } from '${specifier}';\nexport const copy = thing;\n`);
    const { stdout } = spawnSync(fromRoot('node_modules/.bin/oxlint'), ['--format=json'], {
      cwd,
      encoding: 'utf8',
    });
    return [...new Set(JSON.parse(stdout).diagnostics.map((diagnostic) => diagnostic.code))];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

test.each([
  ['services/radar/src/a.ts', '@sluice/gateway'],
  ['services/radar/src/a.ts', '../../gateway/src/service.ts'],
  ['services/gateway/src/keys/a.ts', '../../../radar/src/generated/client.ts'],
  ['services/gateway/src/a.ts', '../../../packages/database/src/index.ts'],
  ['packages/messaging/src/a.ts', '@sluice/delivery-dispatcher'],
])('%s may not import %s', (file, specifier) => {
  expect(lintImport(file, specifier)).toEqual(['eslint(no-restricted-imports)']);
});

test.each([
  ['services/radar/src/a.ts', '@sluice/contracts/events'],
  ['services/radar/src/runs/a.ts', '../generated/client.ts'],
  ['packages/cli/src/a.ts', '@sluice/gateway'],
])('%s may import %s', (file, specifier) => {
  expect(lintImport(file, specifier)).toEqual([]);
});
