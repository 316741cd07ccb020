import type { Caller } from '@sluice/contracts/core';
import type { registerRepoBody } from '@sluice/contracts/public';
import type { AddressGuard } from '@sluice/egress';
import { ApiError, invalidField, refusalOf } from '@sluice/service-kit';
import type { z } from 'zod';
import { parseRepoAddress } from '../catalogue/repo-address.ts';

type Body = z.infer<typeof registerRepoBody>;

export interface CheckedRequest {
  fullName: string;
  callback: { url: string; secret: string } | undefined;
}

function callbackOf(
  { callbackUrl: url, callbackSecret: secret }: Body,
  caller: Caller,
  guard: AddressGuard,
): CheckedRequest['callback'] {
  if (url === undefined && secret === undefined) return undefined;
  if (url === undefined)
    throw invalidField('callbackUrl', {
      en: 'is required with callbackSecret',
      zh: '必须与 callbackSecret 同时提供',
    });
  if (secret === undefined)
    throw invalidField('callbackSecret', {
      en: 'is required with callbackUrl',
      zh: '必须与 callbackUrl 同时提供',
    });
  const refusal = refusalOf({ access: 'subscriptions:write' }, caller);
  if (refusal) throw refusal;
  if (!guard.allowsUrl(new URL(url))) {
    throw invalidField('callbackUrl', {
      en: 'is not a public address, and SLUICE_CALLBACK_ALLOW_CIDRS does not allow it',
      zh: '不是公网地址，也不在 SLUICE_CALLBACK_ALLOW_CIDRS 允许的范围内',
    });
  }
  return { url, secret };
}

/** The rules that span fields, then the address. */
export function checkRequest(body: Body, caller: Caller, guard: AddressGuard): CheckedRequest {
  const address = body.url ?? body.repo;
  if (address === undefined || (body.url !== undefined && body.repo !== undefined)) {
    throw invalidField('url', {
      en: 'give exactly one of url and repo',
      zh: 'url 与 repo 必须且只能提供一个',
    });
  }
  const callback = callbackOf(body, caller, guard);
  const fullName = parseRepoAddress(address);
  if (fullName === undefined) {
    throw new ApiError('invalid_url', {
      detail: {
        en: 'expected owner/name, or an address on github.com',
        zh: '应为 owner/name，或 github.com 上的仓库地址',
      },
    });
  }
  return { fullName, callback };
}
