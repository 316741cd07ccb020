import { serviceNames } from '@sluice/contracts/core';
import { Counter, Histogram, type Registry } from 'prom-client';

export interface CallMetrics {
  observeCall(status: number, durationUs: number): void;
  droppedLogRows: Counter;
  keyReads: Counter;
  failedRounds: Counter;
}

export function createForwardedCalls(registry: Registry): Counter<'service' | 'status'> {
  const calls = new Counter({
    name: 'sluice_gateway_forwarded_calls_total',
    help: 'Calls passed to another service, by status. One that it did not answer is a 503.',
    labelNames: ['service', 'status'] as const,
    registers: [registry],
  });
  // A rate misses whatever a series held when it first appeared.
  for (const service of serviceNames) if (service !== 'gateway') calls.inc({ service, status: 503 }, 0);
  return calls;
}

export function createCallMetrics(registry: Registry): CallMetrics {
  const registers = [registry];
  const counter = (name: string, help: string): Counter =>
    new Counter({ name: `sluice_gateway_${name}_total`, help, registers });
  // Labels cost a hash on every use, so calls are counted here and handed over at each scrape.
  const callsByStatus = new Map<number, number>();
  registry.registerMetric(
    new Counter({
      name: 'sluice_gateway_api_calls_total',
      help: 'Calls to published APIs, refused ones included, by status.',
      labelNames: ['status'],
      registers: [],
      collect() {
        for (const [status, calls] of callsByStatus) this.inc({ status }, calls);
        callsByStatus.clear();
      },
    }),
  );
  const durations = new Histogram({
    name: 'sluice_gateway_api_call_duration_seconds',
    help: 'Time from the arrival of a call to a published API until its last byte.',
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  return {
    observeCall(status, durationUs) {
      callsByStatus.set(status, (callsByStatus.get(status) ?? 0) + 1);
      durations.observe(durationUs / 1e6);
    },
    droppedLogRows: counter('call_log_dropped', 'Calls left out of the log because its buffer was full.'),
    keyReads: counter('key_reads', 'Keys read from PostgreSQL into the cache.'),
    failedRounds: counter(
      'counter_failures',
      'Rounds that the counter store did not answer; their calls got 503.',
    ),
  };
}
