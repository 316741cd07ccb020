import { randomUUID } from 'node:crypto';
import type { RunningSide } from '../../harness/row.ts';
import type { RunningPeer } from '../../harness/running-peer.ts';
import { loadCalls } from './load-calls.ts';
import { apiPath, limit, secretsOf, type Scenario } from './scenario.ts';

const apiId = 'sluice-bench';
const organisation = 'default';

/** Gives a running Tyk gateway the API, and keys with a rate limit and a daily quota. */
export async function startTykSide(
  tyk: RunningPeer,
  { upstreamUrl, keyCount }: Scenario,
): Promise<RunningSide> {
  const headers = { 'x-tyk-authorization': tyk.secret };
  await tyk.manage('POST', '/tyk/apis', headers, {
    api_id: apiId,
    org_id: organisation,
    name: apiId,
    active: true,
    auth: { auth_header_name: 'Authorization' },
    version_data: { not_versioned: true, versions: { Default: { name: 'Default' } } },
    proxy: { listen_path: `${apiPath}/`, target_url: upstreamUrl, strip_listen_path: true },
  });
  await tyk.manage('GET', '/tyk/reload?block=true', headers);

  // Its Redis outlives a run, so each start takes keys that have no counts yet.
  const suffix = randomUUID().slice(0, 8);
  const secrets = secretsOf(keyCount).map((secret) => secret + suffix);
  for (const secret of secrets) {
    await tyk.manage('POST', `/tyk/keys/${secret}`, headers, {
      org_id: organisation,
      rate: limit,
      per: 60,
      quota_max: limit,
      quota_renewal_rate: 86_400,
      access_rights: { [apiId]: { api_id: apiId, api_name: apiId, versions: ['Default'] } },
    });
  }
  return { pids: tyk.pids, run: (seconds) => loadCalls(tyk.url, secrets, seconds) };
}
