import type { ParsedPart } from '@sluice/contracts/core';
import type { approvalRoutes, PublishedApi } from '@sluice/contracts/public';
import { invalidField, type Secrets } from '@sluice/service-kit';
import { byEnvironment, noSecretHeaders, type SecretHeaders, type Upstream } from './stored-upstreams.ts';

type Edit = Pick<ParsedPart<typeof approvalRoutes.updateApi, 'body'>, 'upstreams' | 'secretHeaders'>;

function seal(secrets: Secrets, headers: Record<string, string> | null): SecretHeaders {
  const names = Object.keys(headers ?? {});
  return names.length > 0 ? { names, sealed: secrets.seal(JSON.stringify(headers)) } : noSecretHeaders;
}

/** Secret headers never go to an origin that their writer did not name, and are never dropped unasked. */
function keptHeaders(old: Upstream | undefined, url: string): SecretHeaders {
  if (!old?.secretHeaders.sealed) return noSecretHeaders;
  if (new URL(old.url).origin === new URL(url).origin) return old.secretHeaders;
  throw invalidField(`upstreams.${old.environment}`, {
    en: 'has a new origin, so send its secretHeaders again, or null to remove them',
    zh: '来源（协议、主机或端口）已改变，请重新提交它的 secretHeaders，或传 null 将其移除',
  });
}

/**
 * Whoever wrote an address decides its guard. One sent back unchanged keeps the guard it has, so an admin
 * who saves a member's form does not vouch for the member's address.
 */
export function editUpstreams(
  before: Upstream[],
  edit: Edit,
  byAdmin: boolean,
  secrets: Secrets,
): Upstream[] {
  return Object.entries(edit.upstreams ?? byEnvironment(before, ({ url }) => url)).map(
    ([environment, given]) => {
      const { url, secretHeaders: own } = typeof given === 'string' ? { url: given } : given;
      const atTop = environment === 'production' ? edit.secretHeaders : undefined;
      if (own !== undefined && atTop !== undefined) {
        throw invalidField('secretHeaders', {
          en: 'is also given in upstreams.production',
          zh: '与 upstreams.production 中的重复',
        });
      }
      const sent = own === undefined ? atTop : own;
      const old = before.find((upstream) => upstream.environment === environment);
      return {
        environment,
        url,
        guarded: old?.url === url ? old.guarded : !byAdmin,
        secretHeaders: sent === undefined ? keptHeaders(old, url) : seal(secrets, sent),
      };
    },
  );
}

/** All of them that is no secret, for owners and the audit log. */
export function describeUpstreams(
  upstreams: Upstream[],
): Pick<PublishedApi, 'upstreams' | 'upstreamSettings' | 'guardedEnvironments' | 'secretHeaderNames'> {
  const upstreamSettings = byEnvironment(upstreams, ({ secretHeaders }) => ({
    secretHeaderNames: secretHeaders.names,
  }));
  return {
    upstreams: byEnvironment(upstreams, ({ url }) => url),
    upstreamSettings,
    guardedEnvironments: upstreams.filter(({ guarded }) => guarded).map(({ environment }) => environment),
    secretHeaderNames: upstreamSettings['production']?.secretHeaderNames,
  };
}
