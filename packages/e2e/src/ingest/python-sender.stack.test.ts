import { expect, test } from '@jest/globals';
import { articleIngest } from '@sluice/article-ingest';
import { createClient } from '@sluice/client';
import { gateway } from '@sluice/gateway';
import { createTestPlatform, testAdmin } from '@sluice/testkit';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';

test('the Python sender in the docs is accepted as written', async () => {
  const page = await readFile(new URL('../../../../docs/articles.md', import.meta.url), 'utf8');
  const program = String(/```python\n([^]*?)```/.exec(page)?.[1]);
  const platform = await createTestPlatform();
  try {
    const baseUrl = String((await platform.start([gateway, articleIngest])).publicUrl);
    const admin = createClient({ baseUrl, key: testAdmin.key });
    const { id, secret } = await admin.createIngestKey({ body: { name: 'python' } });
    const env = {
      PATH: process.env['PATH'],
      SLUICE_URL: baseUrl,
      SLUICE_INGEST_KEY_ID: id,
      SLUICE_INGEST_SECRET: secret,
    };
    const { stdout } = await promisify(execFile)('python3', ['-c', program], { env, timeout: 60_000 });
    expect(stdout).toBe("{'received': 1, 'created': 1, 'updated': 0, 'duplicate': 0}\n");
    expect((await admin.listArticles({ query: { q: '示例' } })).articles).toMatchObject([
      { title: '一篇示例文章' },
    ]);
  } finally {
    await platform.stop();
  }
});
