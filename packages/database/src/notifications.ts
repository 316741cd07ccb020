import { createWorker, type Clock, type Logger, type Worker } from '@sluice/service-kit';
import pg from 'pg';
import { connectionConfig } from './connection.ts';

/** Wakes replicas through LISTEN and NOTIFY. A hint only: whoever listens must also poll, slowly. */
export interface Notifications extends Worker {
  /**
   * Calls back after a commit that ran `pg_notify(current_schema(), '<name>')`, and after each reconnection,
   * since one may have been missed.
   */
  on(name: string, callback: () => void): void;
}

export function createNotifications(
  url: string,
  schema: string,
  clock: Clock,
  logger: Logger,
): Notifications {
  const listeners: { name: string; callback: () => void }[] = [];

  async function listenUntilBroken(signal: AbortSignal): Promise<number> {
    const client = new pg.Client(connectionConfig(url, schema));
    let finish = (): void => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    signal.addEventListener('abort', finish);
    client.on('error', finish).on('end', finish);
    client.on('notification', ({ payload }) => {
      for (const { name, callback } of listeners) if (name === payload) callback();
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${client.escapeIdentifier(schema)}`);
      for (const { callback } of listeners) callback();
      await finished;
    } finally {
      signal.removeEventListener('abort', finish);
      await client.end();
    }
    return 100;
  }

  return {
    ...createWorker({ name: 'database notifications', clock, logger, run: listenUntilBroken }),
    on: (name, callback) => void listeners.push({ name, callback }),
  };
}
