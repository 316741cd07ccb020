import { tsImport } from 'tsx/esm/api';
import setUp from './set-up.js';
import tearDown from './tear-down.js';

/** Adds one Kafka broker for all test files, unless SLUICE_TEST_KAFKA_BROKERS names one. */
export default async function setUpStack() {
  await setUp();
  if (process.env.SLUICE_TEST_KAFKA_BROKERS) return;
  try {
    const { startKafka } = await tsImport('@sluice/infra', import.meta.url);
    const kafka = await startKafka();
    process.env.SLUICE_TEST_KAFKA_BROKERS = kafka.brokers.join(',');
    globalThis.sluiceTearDownSteps.push(() => kafka.stop('SIGKILL'));
  } catch (error) {
    await tearDown();
    throw error;
  }
}
