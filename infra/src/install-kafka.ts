import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const POM_PATH = fileURLToPath(new URL('../kafka/pom.xml', import.meta.url));

/** The folder of the broker's jars, fetched from Maven Central on first use. */
export async function installKafka(): Promise<string> {
  const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'sluice');
  const pomHash = createHash('sha256')
    .update(await readFile(POM_PATH))
    .digest('hex');
  const jarsDir = join(cache, `kafka-${pomHash.slice(0, 12)}`);
  if (existsSync(jarsDir)) return jarsDir;

  await mkdir(cache, { recursive: true });
  const draft = await mkdtemp(`${jarsDir}-`);
  try {
    const goal = ['dependency:copy-dependencies', `-DoutputDirectory=${draft}`];
    await promisify(execFile)('mvn', [
      '--batch-mode',
      '--quiet',
      '--strict-checksums',
      '--file',
      POM_PATH,
      ...goal,
    ]);
    await rename(draft, jarsDir);
  } catch (cause) {
    await rm(draft, { recursive: true, force: true });
    // Another process may have finished the same download first.
    if (!existsSync(jarsDir))
      throw new Error('Kafka could not be fetched. It needs Java 17 or later and Maven.', { cause });
  }
  return jarsDir;
}
