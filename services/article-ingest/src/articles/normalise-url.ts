const trackingParameter =
  /^(utm_[^=]*|gclid|gclsrc|dclid|gbraid|wbraid|fbclid|msclkid|yclid|twclid|ttclid|igshid|li_fat_id|mc_cid|mc_eid|bd_vid)(=|$)/i;

// Escapes are not decoded as text, or two values in an encoding like GBK would both become U+FFFD.
function normaliseEscapes(text: string): string {
  return text.replace(/%[0-9a-f]{2}/gi, (escape) => {
    const character = String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}

/** WeChat adds parameters for each share, so only those that name the article count. */
function normaliseWeChat({ pathname, searchParams }: URL): string | undefined {
  if (/^\/s\/[^/]/.test(pathname)) return `https://mp.weixin.qq.com${normaliseEscapes(pathname)}`;
  if (!['/s', '/s/', '/mp/appmsg/show'].includes(pathname)) return undefined;
  const account = searchParams.get('__biz')?.replaceAll(' ', '+');
  const message = searchParams.get('mid') || searchParams.get('appmsgid');
  const index = searchParams.get('idx') || searchParams.get('itemidx');
  if (!account || !message || !index) return undefined;
  return `https://mp.weixin.qq.com/s?${new URLSearchParams({ __biz: account, idx: index, mid: message }).toString()}`;
}

function pageOf(url: URL): Pick<Address, 'page' | 'fragment'> {
  const weChat = url.hostname === 'mp.weixin.qq.com' ? normaliseWeChat(url) : undefined;
  if (weChat !== undefined) return { page: weChat, fragment: '' };
  const query = normaliseEscapes(url.search.slice(1))
    .split('&')
    .filter((parameter) => parameter !== '' && !trackingParameter.test(parameter))
    .toSorted()
    .join('&');
  const host = url.port === '443' ? url.hostname : url.host;
  const page = `https://${host}${normaliseEscapes(url.pathname)}${query && `?${query}`}`;
  return /^#[/!]/.test(url.hash)
    ? { page: page + url.hash, fragment: '' }
    : { page, fragment: normaliseEscapes(url.hash) };
}

/** Feeds write `&` as `&#038;` and `'` as `&#039;`, sometimes escaped twice. That `#` starts no fragment. */
function decodeReferences({ origin, pathname, search, hash }: URL): URL {
  const rest = `${pathname}${search}${hash}`
    .replace(/&(?:amp;|#0*38;|#x0*26;)+/gi, '&')
    .replace(/&#(\d{1,6}|x[\da-f]{1,5});/gi, (_reference, code: string) =>
      String.fromCodePoint(Number(`0${code}`)),
    );
  return new URL(origin + rest);
}

/** A URL as it is compared, not as it is visited. */
export interface Address {
  /** One spelling for all the URLs of one page. */
  page: string;
  /** With its `#`, or empty. */
  fragment: string;
  /** The page, if the `#` of a character reference ends it. Stored identities may have this name. */
  cutPage: string;
}

export function addressOf(sent: string): Address {
  const url = new URL(sent.replace(/\?.*/s, (query) => query.replace(/&(amp;)+/g, '&')));
  const cut = pageOf(url);
  const { page, fragment } = /&(?:amp;)*#(?:\d+|x[\da-f]+);/i.test(sent)
    ? pageOf(decodeReferences(url))
    : cut;
  return { page, fragment, cutPage: cut.page };
}

export function normaliseUrl(sent: string): string {
  return addressOf(sent).page;
}
