import { completeRun } from '../complete-run.ts';
import { sendArticles, type Instance } from './platform-steps.ts';
import { syntheticArticles } from './synthetic-articles.ts';
import { syntheticHistory } from './synthetic-history.ts';

/** Synthetic star history, ranked, and synthetic articles. It leaves no credential behind. */
export async function loadSampleData({ url, admin }: Instance): Promise<string> {
  const { today } = await admin.getAccessOverview();
  const imported = await admin.importHistory({ body: { rows: syntheticHistory(today, 40, 100) } });
  await completeRun(admin);
  const key = await admin.createIngestKey({ body: { name: 'Synthetic sample data' } });
  const counts = await sendArticles(url, key, syntheticArticles(Date.now())).finally(() =>
    admin.revokeIngestKey({ params: { id: key.id } }),
  );
  return `Loaded synthetic data: ${imported.repos} repositories from ${imported.firstDate} to ${imported.lastDate}, ranked, and ${counts.received} articles.`;
}
