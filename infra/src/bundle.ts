import { execFile } from 'node:child_process';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));

/** Bundles a workspace package as it is now into `folder`, which is emptied, and gives the file to run. */
export async function bundle(packageDir: string, folder: string): Promise<string> {
  const output = join(folder, 'bin', `${basename(packageDir)}.js`);
  const entry = join(ROOT, packageDir, 'src', 'main.ts');
  await promisify(execFile)(process.execPath, [join(ROOT, 'scripts', 'bundle.js'), entry, output]);
  return output;
}
