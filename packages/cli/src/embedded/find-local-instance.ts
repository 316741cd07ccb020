import { withStoredSecrets } from '@sluice/service-host';
import type { Environment } from '@sluice/service-kit';
import { dataDirOf } from './data-folder.ts';
import { findFolderHolder } from './lock-data-folder.ts';

/** The address and first admin key of the instance that runs on the data folder, if one does. */
export async function findLocalInstance(
  env: Environment,
): Promise<{ url: string; key?: string } | undefined> {
  const dataDir = dataDirOf(env);
  const url = (await findFolderHolder(dataDir))?.url;
  return url === undefined
    ? undefined
    : { url, key: (await withStoredSecrets(dataDir, env))['SLUICE_ADMIN_KEY'] };
}
