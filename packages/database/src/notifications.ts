import type pg from 'pg';

/** Wakes replicas through LISTEN and NOTIFY. A hint only: whoever listens must also poll, slowly. */
export interface Notifications {
  /**
   * Calls back after a commit that ran `pg_notify(current_schema(), '<name>')`, and after each reconnection,
   * since one may have been missed.
   */
  on(name: string, callback: () => void): void;
}

export function createNotifications(
  schema: string,
): Notifications & { listenOn(this: void, client: pg.Client): Promise<void> } {
  const listeners: { name: string; callback: () => void }[] = [];
  return {
    on: (name, callback) => void listeners.push({ name, callback }),
    async listenOn(client) {
      client.on('notification', ({ payload }) => {
        for (const { name, callback } of listeners) if (name === payload) callback();
      });
      await client.query(`LISTEN ${client.escapeIdentifier(schema)}`);
      for (const { callback } of listeners) callback();
    },
  };
}
