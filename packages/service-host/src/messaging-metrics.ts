import type { ServiceName } from '@sluice/contracts/core';
import type { Database } from '@sluice/database';
import { Counter, Gauge, type Registry } from 'prom-client';

export interface MessagingMetrics {
  consumed: Counter<'service' | 'topic'>;
  deadLettered: Counter<'service' | 'topic'>;
  /** Reports the size of the service's outbox and dead-letter table at each scrape. */
  watch(service: ServiceName, database: Database): void;
}

export function createMessagingMetrics(registry: Registry): MessagingMetrics {
  const databases = new Map<ServiceName, Database>();

  function rowsGauge(name: string, help: string, table: string): Gauge<'service'> {
    return new Gauge({
      name,
      help: `${help} Absent while the database is down.`,
      labelNames: ['service'],
      registers: [registry],
      async collect() {
        this.reset();
        await Promise.allSettled(
          [...databases].map(async ([service, database]) => {
            const [row] = await database.query<{ count: number }>(`SELECT count(*) FROM ${table}`);
            this.set({ service }, row?.count ?? 0);
          }),
        );
      },
    });
  }

  rowsGauge('sluice_outbox_rows', 'Events waiting in the outbox.', 'outbox');
  rowsGauge('sluice_dead_letter_rows', 'Dead letters waiting for an admin.', 'dead_letters');
  const byTopic = { labelNames: ['service', 'topic'] as const, registers: [registry] };
  return {
    consumed: new Counter({ name: 'sluice_messages_total', help: 'Messages consumed.', ...byTopic }),
    deadLettered: new Counter({ name: 'sluice_dead_letters_total', help: 'Messages set aside.', ...byTopic }),
    watch: (service, database) => void databases.set(service, database),
  };
}
