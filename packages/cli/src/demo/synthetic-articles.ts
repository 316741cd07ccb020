import type { SentArticle } from '@sluice/contracts/public';

const hourMs = 3_600_000;

const feeds = [
  {
    account: { id: 'synthetic-en', name: 'Synthetic engineering feed' },
    language: 'en',
    description: 'A synthetic article, made to show search and pushes.',
    titles: [
      'Counting quotas exactly across replicas',
      'Why a webhook needs a timestamp',
      'Rotating keys without downtime',
      'Paging by key instead of by offset',
    ],
  },
  {
    account: { id: 'synthetic-zh', name: '合成示例公众号' },
    language: 'zh-CN',
    description: '这是一篇合成的示例文章，用于演示搜索与推送。',
    titles: ['多副本下如何精确计数', '回调签名为什么要带时间戳', '不停机轮换密钥', '用水位线补齐漏掉的数据'],
  },
];

/** Made-up articles. Their addresses never change, so loading them twice adds nothing. */
export function syntheticArticles(nowMs: number): SentArticle[] {
  return feeds.flatMap(({ titles, ...feed }, feedIndex) =>
    titles.map((title, index) => ({
      ...feed,
      title,
      url: `https://example.com/${feed.account.id}/${index + 1}`,
      discovered_at: new Date(nowMs - (index * 2 + feedIndex) * 5 * hourMs).toISOString(),
    })),
  );
}
