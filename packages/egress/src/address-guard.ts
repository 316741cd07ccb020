import ipaddr from 'ipaddr.js';
import { parseCidr, type Address } from './cidr.ts';

/** Decides where a URL written by a user may lead: to public addresses, and to the ranges an operator allows. */
export interface AddressGuard {
  /** Takes an IP address. Anything else is refused. */
  allowsAddress(address: string): boolean;
  /** False when the host itself shows a refused address. Other names pass here and are checked when dialled. */
  allowsUrl(url: URL): boolean;
}

// Outside this block IPv6 is unassigned or wraps IPv4 (`::/96`), though ipaddr.js calls it unicast.
const globalUnicast = ipaddr.IPv6.parseCIDR('2000::/3');
const localhostName = /(^|\.)localhost\.?$/;

function isPublic(address: Address): boolean {
  return address.range() === 'unicast' && (address instanceof ipaddr.IPv4 || address.match(globalUnicast));
}

export function createAddressGuard(allowedCidrs: readonly string[]): AddressGuard {
  const allowed = allowedCidrs.map((text) => {
    const cidr = parseCidr(text);
    if (!cidr) throw new Error(`${text} is not an address range`);
    return cidr;
  });

  function allowsAddress(text: string): boolean {
    if (!ipaddr.isValid(text)) return false;
    const address = ipaddr.process(text);
    return (
      isPublic(address) ||
      allowed.some(([network, length]) => network.kind() === address.kind() && address.match(network, length))
    );
  }

  return {
    allowsAddress,
    allowsUrl({ hostname }) {
      if (localhostName.test(hostname)) return allowsAddress('127.0.0.1') || allowsAddress('::1');
      // `URL` has already turned decimal, octal, hex and short IPv4 into the dotted form.
      const host = hostname.replace(/^\[|\]$/g, '');
      return !ipaddr.isValid(host) || allowsAddress(host);
    },
  };
}
