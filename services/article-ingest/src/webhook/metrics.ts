import { Counter, type Registry } from 'prom-client';

export interface IngestMetrics {
  requests: Counter<'outcome'>;
  articles: Counter<'outcome'>;
}

export function createIngestMetrics(registry: Registry): IngestMetrics {
  const common = { labelNames: ['outcome'] as const, registers: [registry] };
  return {
    requests: new Counter({
      ...common,
      name: 'sluice_ingest_requests_total',
      help: 'Article events by outcome: accepted, replayed, or the code of the refusal.',
    }),
    articles: new Counter({
      ...common,
      name: 'sluice_ingest_articles_total',
      help: 'Articles of accepted events by outcome: created, updated or duplicate.',
    }),
  };
}
