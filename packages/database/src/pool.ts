import type { Logger } from '@sluice/service-kit';
import pg from 'pg';
import { isServerFull } from './errors.ts';

export const fullServerWarning =
  'PostgreSQL has no connection left; waiting for one. Raise max_connections or lower DATABASE_POOL_SIZE';

const retryMs = 250;
const growAfterMs = 1000;
const maxWaitMs = 10_000;

type Lend = Parameters<pg.Pool['connect']>[0];

/**
 * When the server is full, work queues for the connections that the pool has, and the pool tries to grow once a second.
 * Before its first connection a service is still starting, and waits without limit.
 */
export class WaitingPool extends pg.Pool {
  readonly #logger: Logger;
  readonly #open = new Set<pg.PoolClient>();
  #hasConnected = false;
  #growTimer: NodeJS.Timeout | undefined;

  constructor(config: pg.PoolConfig, logger: Logger) {
    super(config);
    this.#logger = logger;
    this.on('remove', (client) => this.#open.delete(client)).on('connect', (client) => {
      this.#open.add(client);
      this.#hasConnected = true;
    });
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(lend: Lend): void;
  override connect(lend?: Lend): Promise<pg.PoolClient> | void {
    if (lend) return this.#acquire(lend);
    return new Promise((resolve, reject) =>
      this.#acquire((error, client) => (client ? resolve(client) : reject(error))),
    );
  }

  #acquire(lend: Lend, deadlineMs?: number): void {
    super.connect((error, client, release) => {
      if (!isServerFull(error)) return lend(error, client, release);
      this.#stopGrowing();
      const untilMs = deadlineMs ?? performance.now() + maxWaitMs;
      if (this.#hasConnected && performance.now() > untilMs) return lend(error, client, release);
      setTimeout(() => this.#acquire(lend, untilMs), retryMs);
    });
  }

  #stopGrowing(): void {
    if (!this.#growTimer) {
      this.#logger.warn(fullServerWarning);
      const { max } = this.options;
      this.#growTimer = setTimeout(() => {
        this.options.max = max;
        this.#growTimer = undefined;
      }, growAfterMs).unref();
    }
    this.options.max = Math.max(this.#open.size, 1);
  }
}
