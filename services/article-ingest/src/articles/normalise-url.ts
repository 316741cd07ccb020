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

/** One spelling for all the URLs of one page. It is for comparing, not for visiting. */
export function normaliseUrl(sent: string): string {
  const url = new URL(sent.replace(/\?.*/s, (query) => query.replace(/&(amp;)+/g, '&')));
  const weChat = url.hostname === 'mp.weixin.qq.com' ? normaliseWeChat(url) : undefined;
  if (weChat !== undefined) return weChat;
  const query = normaliseEscapes(url.search.slice(1))
    .split('&')
    .filter((parameter) => parameter !== '' && !trackingParameter.test(parameter))
    .toSorted()
    .join('&');
  const host = url.port === '443' ? url.hostname : url.host;
  const route = /^#[/!]/.test(url.hash) ? url.hash : '';
  return `https://${host}${normaliseEscapes(url.pathname)}${query && `?${query}`}${route}`;
}
