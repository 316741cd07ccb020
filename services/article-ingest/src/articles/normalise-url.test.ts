import { expect, test } from '@jest/globals';
import { normaliseUrl } from './normalise-url.ts';

const weChat = 'https://mp.weixin.qq.com/s?__biz=Mz%2BA%3D%3D&idx=1&mid=22';

test.each([
  ['http://News.Example:80/a', 'https://news.example/a'],
  ['https://news.example:443', 'https://news.example/'],
  ['https://news.example:8443/A', 'https://news.example:8443/A'],
  ['https://news.example/a#top', 'https://news.example/a'],
  ['https://news.example/#/post/1', 'https://news.example/#/post/1'],
  ['https://news.example/#!post/1', 'https://news.example/#!post/1'],
  ['https://news.example/a?utm_source=x&fbclid=1&GCLID=2', 'https://news.example/a'],
  ['https://news.example/a?b=2&amp;a=1&', 'https://news.example/a?a=1&b=2'],
  ['https://news.example/a?gclid_like=1&scene=2', 'https://news.example/a?gclid_like=1&scene=2'],
  ['https://news.example/中%7e?q=%d6%d0', 'https://news.example/%E4%B8%AD~?q=%D6%D0'],
  ['https://news.example/?type=news&#038;p=1#top', 'https://news.example/?p=1&type=news'],
  ['https://news.example/?c=3&#x26;b=2&amp;#38;a=1&#038;amp;utm_id=4', 'https://news.example/?a=1&b=2&c=3'],
  ['https://news.example/it&#039;s-1', "https://news.example/it's-1"],
  ['https://news.example/a?b=1&#2', 'https://news.example/a?b=1'],
  ['https://mp.weixin.qq.com/s?__biz=Mz+A==&#038;mid=22&#038;idx=1#rd', weChat],
  ['https://news.example/a%2Fb', 'https://news.example/a%2Fb'],
  ['https://mp.weixin.qq.com/s/Ab-c?scene=1#rd', 'https://mp.weixin.qq.com/s/Ab-c'],
  ['http://mp.weixin.qq.com/s?__biz=Mz+A==&amp;mid=22&amp;idx=1&amp;sn=f#rd', weChat],
  ['https://mp.weixin.qq.com/s?itemidx=1&appmsgid=22&__biz=Mz%2BA%3D%3D&chksm=9', weChat],
  [
    'https://mp.weixin.qq.com/s?src=11&signature=a&mid=22',
    'https://mp.weixin.qq.com/s?mid=22&signature=a&src=11',
  ],
])('%s is %s', (sent, normalised) => {
  expect(normaliseUrl(sent)).toBe(normalised);
});
